import OrientationCore
import UprightLinux
import UprightModel
import UprightSettings

/// Chooses a sensor for each role, turns requests into orders for the readers, and passes on their readings.
final class SensorHub {
    /// What is known of one role.
    struct Status: Equatable {
        var sensor: Sensor?
        /// It stays after a release, and goes with the device.
        var reading: Reading?
        /// Whether `reading` is from the order that is running now.
        var isCurrent: Bool = false

        /// Whether waiting would bring nothing newer.
        var isReady: Bool { isCurrent || sensor == nil }
    }

    struct Update {
        let role: Role
        let status: Status
        /// Whether the sensor has just given the reading, even if it is the same as before.
        let isNewReading: Bool
    }

    /// Has a role read for as long as it is kept.
    final class Request {
        fileprivate let end: () -> Void

        fileprivate init(end: @escaping () -> Void) {
            self.end = end
        }

        deinit { end() }
    }

    private struct Slot {
        var status: Status = Status()
        var requests: [Int: Demand] = [:]
        var order: ReadOrder?
        /// For sensors that failed and yielded. They are tried on, so that they can take their place back.
        var retries: [ReadOrder] = []
        var waiters: [(timer: EventLoop.Timer, action: () -> Void)] = []
        var failureTimer: EventLoop.Timer?
        /// Seconds for which earlier orders waited in vain since the sensor last answered, and when this one began to.
        var unanswered: (before: Double, since: Double?) = (0, nil)
    }

    /// Seconds that a caller waits for the first reading. Some clients block their interface meanwhile.
    static let firstReadingTimeout: Double = 1.5
    /// Seconds without a first reading, over all claims, after which the sensor counts as failing, as when a read hangs.
    static let failureTimeout: Double = 10
    /// Seconds after a resume during which a sensor may not have woken yet.
    private static let wakingTime: Double = 10

    let updates: Broadcast<Update> = Broadcast()
    /// The samples that requests have asked for, in the chip's axes.
    let samples: Broadcast<(role: Role, sensor: Sensor, sample: SensorSample)> = Broadcast()
    /// Sent when `selection` has been made anew.
    let selections: Broadcast<Void> = Broadcast()
    /// All orders, at each change. This is the only way back to the hardware.
    let orders: Broadcast<[ReadOrder]> = Broadcast()
    private(set) var selection: Selection = Selection()

    private let loop: EventLoop
    private var catalog: Catalog = Catalog()
    private var settings: Settings = Settings()
    private var slots: [Role: Slot] = Dictionary(uniqueKeysWithValues: Role.allCases.map { ($0, Slot()) })
    private var failing: [SensorKind: Set<DeviceID>] = [:]
    /// Runs for the first seconds after a resume.
    private var wakingTimer: EventLoop.Timer?
    private var isPaused: Bool = false
    private var lastSerial: Int = 0

    init(
        catalogs: Broadcast<Catalog>, events: Broadcast<(serial: Int, event: ReadEvent)>,
        settings: Broadcast<Settings>, seat: Seat, on loop: EventLoop
    ) {
        self.loop = loop
        catalogs.listen { [self] in select(from: $0, under: self.settings) }
        settings.listen { [self] in select(from: catalog, under: $0) }
        events.listen { [self] in handle($0.event, of: $0.serial) }
        seat.events.listen { [self] event in
            // Also on waking, in case the sleep was not announced: some buffers do not survive one.
            if event == .sleeping || event == .resumed { pause() }
            guard event == .resumed else { return }
            wakingTimer?.cancel()
            wakingTimer = loop.schedule(after: Self.wakingTime) { [self] in wakingTimer = nil }
            isPaused = false
            updateOrders()
        }
    }

    subscript(role: Role) -> Status { slots[role]?.status ?? Status() }

    /// - Parameter samples: How often to send the role's samples too.
    func request(_ role: Role, samples: Demand = .off) -> Request {
        lastSerial += 1
        let key = lastSerial
        slots[role]?.requests[key] = samples
        updateOrders()
        return Request { [self] in
            slots[role]?.requests[key] = nil
            updateOrders()
        }
    }

    /// Runs the action once a requested role is ready, and its update has been sent; or else at the timeout.
    func whenReady(_ role: Role, perform action: @escaping () -> Void) {
        guard !self[role].isReady else { return action() }
        let timer = loop.schedule(after: Self.firstReadingTimeout) { [self] in
            withdrawReading(of: role)
            // Each waits equally long, so the oldest is the one whose time is up.
            guard slots[role]?.waiters.isEmpty == false else { return }
            let waiter = slots[role]?.waiters.removeFirst()
            waiter?.action()
        }
        slots[role]?.waiters.append((timer, action))
    }

    private func pause() {
        isPaused = true
        updateOrders()
    }

    private func select(from catalog: Catalog, under settings: Settings) {
        (self.catalog, self.settings) = (catalog, settings)
        let present = catalog.sensors.map(\.device)
        failing = failing.mapValues { $0.intersection(present) }
        selection = Selection(from: catalog, under: settings, after: selection, failing: failing)
        let replaced = Role.allCases.filter { self[$0].sensor?.device != selection[$0]?.device }
        for role in replaced {
            // The screen stays as it is while a spare takes over. A light level has its sensor's unit.
            let isSpare =
                role != .light && spares(for: role).contains { $0.device == self[role].sensor?.device }
            let reading = isSpare ? self[role].reading : nil
            slots[role]?.status = Status(reading: reading)
            stopFailureClock(of: role)
        }
        for role in Role.allCases { slots[role]?.status.sensor = selection[role] }
        updateOrders()
        for role in replaced { publish(role, isNewReading: false) }
        selections.send(())
    }

    private func spares(for role: Role) -> [Sensor] {
        selection.candidates.filter { $0.usage == .spare && Role(claiming: $0.sensor.kind) == role }.map(
            \.sensor)
    }

    private func updateOrders() {
        for role in Role.allCases {
            guard var slot = slots[role] else { continue }
            let running = [slot.order].compactMap { $0 } + slot.retries
            func order(for sensor: Sensor) -> ReadOrder {
                if let order = running.first(where: { $0.sensor == sensor }) { return order }
                lastSerial += 1
                var order = ReadOrder(
                    serial: lastSerial, role: role, sensor: sensor, previous: slot.status.reading)
                order.followsResume = wakingTimer != nil
                return order
            }
            let isWanted = !isPaused && !slot.requests.isEmpty
            var wanted = isWanted ? slot.status.sensor.map(order) : nil
            wanted?.samples = slot.requests.values.reduce(.off) { $0.merged(with: $1) }
            let failed = spares(for: role).filter {
                isWanted && failing[role.kind]?.contains($0.device) == true
            }
            slot.retries = failed.map(order)
            if wanted?.serial != slot.order?.serial {
                slot.status.isCurrent = false
                slot.failureTimer?.cancel()
                let waited = slot.unanswered.before + (slot.unanswered.since.map { loop.clock() - $0 } ?? 0)
                slot.unanswered = (waited, wanted == nil ? nil : loop.clock())
                let timeout = max(Self.failureTimeout - waited, Self.firstReadingTimeout)
                slot.failureTimer = wanted.map { order in
                    loop.schedule(after: timeout) { [self] in handle(.failing, of: order.serial) }
                }
            }
            slot.order = wanted
            slots[role] = slot
            if slot.requests.isEmpty { endWait(for: role) }
        }
        orders.send(allOrders)
    }

    private var allOrders: [ReadOrder] {
        Role.allCases.compactMap { slots[$0]?.order } + Role.allCases.flatMap { slots[$0]?.retries ?? [] }
    }

    private func handle(_ event: ReadEvent, of serial: Int) {
        guard let order = allOrders.first(where: { $0.serial == serial }) else { return }
        let (role, device) = (order.role, order.sensor.device)
        var isInUse: Bool { slots[role]?.order?.serial == serial }
        switch event {
        case .reading(let reading):
            if failing[role.kind]?.remove(device) != nil { select(from: catalog, under: settings) }
            guard isInUse else { return }
            stopFailureClock(of: role)
            slots[role]?.status = Status(sensor: order.sensor, reading: reading, isCurrent: true)
            publish(role, isNewReading: true)
        // The base's sensor has no spare to yield to.
        case .failing where isInUse && role != .baseAccelerometer:
            withdrawReading(of: role)
            if failing[role.kind, default: []].insert(device).inserted {
                select(from: catalog, under: settings)
            }
        case .sample(let sample) where isInUse:
            // These roles give no readings, so a sample is what shows that the sensor works.
            if role == .baseAccelerometer || role == .hingeAngle { stopFailureClock(of: role) }
            samples.send((role, order.sensor, sample))
        case .failing, .sample, .vanished:
            break
        }
    }

    private func stopFailureClock(of role: Role) {
        slots[role]?.failureTimer?.cancel()
        slots[role]?.unanswered = (0, nil)
    }

    /// Replaces a reading that could do harm if it is stale.
    private func withdrawReading(of role: Role) {
        guard let old = self[role].reading, old.afterFailure != old else { return }
        slots[role]?.status.reading = old.afterFailure
        updates.send(Update(role: role, status: self[role], isNewReading: false))
    }

    private func publish(_ role: Role, isNewReading: Bool) {
        updates.send(Update(role: role, status: self[role], isNewReading: isNewReading))
        if self[role].isReady { endWait(for: role) }
    }

    private func endWait(for role: Role) {
        guard let waiters = slots[role]?.waiters, !waiters.isEmpty else { return }
        slots[role]?.waiters = []
        for waiter in waiters { waiter.timer.cancel() }
        for waiter in waiters { waiter.action() }
    }
}
