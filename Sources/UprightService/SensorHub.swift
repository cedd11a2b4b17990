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
        var waiters: [() -> Void] = []
        var waitTimer: EventLoop.Timer?
        var failureTimer: EventLoop.Timer?
    }

    /// Seconds that a caller waits for the first reading. Some clients block their interface meanwhile.
    static let firstReadingTimeout: Double = 1.5
    /// Seconds without a first reading after which the sensor counts as failing, as when a read hangs.
    static let failureTimeout: Double = 10

    let updates: Broadcast<Update> = Broadcast()
    /// The samples that requests have asked for, in the chip's axes.
    let samples: Broadcast<(role: Role, sensor: Sensor, sample: SensorSample)> = Broadcast()
    /// All orders, at each change. This is the only way back to the hardware.
    let orders: Broadcast<[ReadOrder]> = Broadcast()
    private(set) var selection: Selection = Selection()

    private let loop: EventLoop
    private var catalog: Catalog = Catalog()
    private var settings: Settings = Settings()
    private var slots: [Role: Slot] = Dictionary(uniqueKeysWithValues: Role.allCases.map { ($0, Slot()) })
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
        slots[role]?.waiters.append(action)
        guard slots[role]?.waitTimer == nil else { return }
        slots[role]?.waitTimer = loop.schedule(after: Self.firstReadingTimeout) { [self] in endWait(for: role)
        }
    }

    private func pause() {
        isPaused = true
        updateOrders()
    }

    private func select(from catalog: Catalog, under settings: Settings) {
        (self.catalog, self.settings) = (catalog, settings)
        selection = Selection(from: catalog, under: settings, after: selection)
        let replaced = Role.allCases.filter { self[$0].sensor?.device != selection[$0]?.device }
        for role in replaced { slots[role]?.status = Status() }
        for role in Role.allCases { slots[role]?.status.sensor = selection[role] }
        updateOrders()
        for role in replaced { publish(role, isNewReading: false) }
    }

    private func updateOrders() {
        for role in Role.allCases {
            guard var slot = slots[role] else { continue }
            let wanted = isPaused || slot.requests.isEmpty ? nil : slot.status.sensor
            if slot.order?.sensor != wanted {
                lastSerial += 1
                slot.status.isCurrent = false
                slot.order = wanted.map {
                    ReadOrder(serial: lastSerial, role: role, sensor: $0, previous: slot.status.reading)
                }
                slot.failureTimer?.cancel()
                slot.failureTimer = slot.order.map { order in
                    loop.schedule(after: Self.failureTimeout) { [self] in handle(.failing, of: order.serial) }
                }
            }
            slot.order?.samples = slot.requests.values.reduce(.off) { $0.merged(with: $1) }
            slots[role] = slot
            if slot.requests.isEmpty { endWait(for: role) }
        }
        orders.send(Role.allCases.compactMap { slots[$0]?.order })
    }

    private func handle(_ event: ReadEvent, of serial: Int) {
        guard let order = slots.values.first(where: { $0.order?.serial == serial })?.order else { return }
        switch event {
        case .reading(let reading):
            slots[order.role]?.failureTimer?.cancel()
            slots[order.role]?.status = Status(sensor: order.sensor, reading: reading, isCurrent: true)
            publish(order.role, isNewReading: true)
        case .failing:
            let reading = self[order.role].reading?.afterFailure
            slots[order.role]?.status.reading = reading
            publish(order.role, isNewReading: false)
        case .sample(let sample):
            samples.send((order.role, order.sensor, sample))
        case .vanished:
            break
        }
    }

    private func publish(_ role: Role, isNewReading: Bool) {
        updates.send(Update(role: role, status: self[role], isNewReading: isNewReading))
        if self[role].isReady { endWait(for: role) }
    }

    private func endWait(for role: Role) {
        guard let waiters = slots[role]?.waiters, !waiters.isEmpty else { return }
        slots[role]?.waiters = []
        slots[role]?.waitTimer.take()?.cancel()
        for waiter in waiters { waiter() }
    }
}
