import OrientationCore
import UprightModel
import UprightSettings

/// Chooses a sensor for each role, gives the readers their orders, and keeps what they report.
struct SensorTable: Sendable {
    /// After a resume, a sensor may take this long to wake.
    private static let wakingTime: Duration = .seconds(10)

    /// Call `select` after changing it.
    var catalog: Catalog = Catalog()
    var chips: ChipStore
    private(set) var selection: Selection = Selection()

    private var slots: [RoleSlot] = Role.allCases.map { _ in RoleSlot() }
    /// The sensors whose readers say that they fail.
    private var failing: Set<SensorKey> = []
    /// The sensors whose readers have not answered in time, as when a read hangs.
    private var silent: Set<SensorKey> = []
    /// One for each role that is read. Sensors that failed and yielded have one too, to take their place back.
    private var orders: [ReadOrder] = []
    /// What the orders were last made from, or nil if they are to be made anew.
    private var demands: [Demand?]?
    private var lastSerial: Int = 0
    private var resumeTime: Instant = .distantPast
    private var mustReopen: Bool = false
    private var isStarted: Bool = false
    /// The device that the log last named for each kind.
    private var logged: [SensorKind: DeviceID?] = [:]

    init(chips: ChipStore) {
        self.chips = chips
    }

    subscript(role: Role) -> RoleSlot { slots[role.rawValue] }

    var nextDeadline: Instant { slots.reduce(.never) { min($0, $1.nextDeadline) } }

    func isRunning(_ sensor: Sensor) -> Bool { orders.contains { $0.sensor.key == sensor.key } }

    /// The role that an order serves, unless it has ended or is a retry.
    func role(ofOrder serial: Int?) -> Role? {
        serial.flatMap { serial in slots.firstIndex { $0.serial == serial } }.flatMap(Role.init)
    }

    mutating func start() { isStarted = true }

    // MARK: Selection

    /// Returns what the log should say of the choice.
    mutating func select(under settings: Settings) -> [LogEntry] {
        let present = catalog.sensors.map(\.key)
        failing.formIntersection(present)
        silent.formIntersection(present)
        selection = Selection(
            from: catalog, under: settings, after: selection, failing: failing.union(silent))
        for role in Role.allCases {
            let new = selection[role]
            // The screen stays as it is while a spare stands in, and the room does not go dark for another sensor.
            let isStandIn = selection.candidates.contains {
                $0.usage == .spare && $0.sensor.key == self[role].sensor
            }
            slots[role.rawValue].use(new, keepingReading: new != nil && (isStandIn || role == .light))
        }
        demands = nil
        return isStarted ? SensorKind.allCases.compactMap { describeChoice(of: $0) } : []
    }

    /// Nil unless the choice is news. A missing accelerometer always is.
    private mutating func describeChoice(of kind: SensorKind) -> LogEntry? {
        let sensor = selection[Role(claiming: kind)]
        let ofKind = selection.candidates.filter { $0.sensor.kind == kind }
        guard kind == .accelerometer || !ofKind.isEmpty || logged[kind] != nil,
            logged.updateValue(sensor?.device, forKey: kind) != .some(sensor?.device)
        else { return nil }
        if let sensor { return .info("Using \(sensor.title) as the \(kind.noun).") }
        return .info(
            "No \(kind.noun)." + ofKind.map { " Not using \($0.sensor.title): \($0.reason)." }.joined())
    }

    // MARK: Reports

    /// Returns whether the selection is to be made anew.
    mutating func noteHealth(in reports: [ReaderReport], of key: SensorKey, serial: Int?) -> Bool {
        var hasChanged = false
        for report in reports {
            switch report {
            case .health(let health):
                guard let sensor = selection.candidates.first(where: { $0.sensor.key == key })?.sensor else {
                    continue
                }
                chips[sensor] = health.chip
                guard health.isFailing != failing.contains(key) else { continue }
                failing.formSymmetricDifference([key])
                if health.isFailing, let role = role(ofOrder: serial) { slots[role.rawValue].withdrawNear() }
                hasChanged = true
            case .reading, .sample:
                if !silent.isEmpty, silent.remove(key) != nil { hasChanged = true }
            case .vanished:
                break
            }
        }
        return hasChanged
    }

    mutating func note(_ reading: Reading, for role: Role, at now: Instant) {
        slots[role.rawValue].note(reading, at: now)
    }

    mutating func note(_ sample: SensorSample, for role: Role, at now: Instant) {
        // A role without readings has only its samples to show that it works. "Near" needs them too.
        guard
            role == .baseAccelerometer || role == .hingeAngle
                || self[role].isReady && self[role].demand != .off,
            self[role].sensor.map(failing.contains) == false
        else { return }
        slots[role.rawValue].noteAnswer(at: now)
    }

    /// Returns whether the selection is to be made anew.
    mutating func expire(at now: Instant) -> Bool {
        let before = silent.count
        for index in slots.indices where slots[index].expire(at: now) {
            if let key = slots[index].sensor { silent.insert(key) }
        }
        return silent.count != before
    }

    // MARK: Orders

    /// Has every sensor opened afresh when it is next wanted.
    mutating func stopReading(resumingAt time: Instant?) {
        mustReopen = true
        resumeTime = time ?? resumeTime
        demands = nil
    }

    /// Returns all orders if any has changed.
    ///
    /// - Parameter wanted: For each role, the samples that are wanted of it, or nil if it is not to be read.
    mutating func order(_ wanted: [Demand?], at now: Instant) -> [ReadOrder]? {
        let wanted = zip(wanted, slots).map { $0?.merged(with: $1.demand) }
        guard isStarted, wanted != demands else { return nil }
        let isForced = demands == nil
        demands = wanted
        let before = exchange(&orders, with: [])
        let running = exchange(&mustReopen, with: false) ? [] : before
        // A sensor that yields or returns gets a new order, so that its reader reports afresh.
        let retries = running.filter { role(ofOrder: $0.serial) == nil }
        for role in Role.allCases {
            var new: ReadOrder?
            if let samples = wanted[role.rawValue], let sensor = selection[role] {
                new = order(
                    for: sensor, in: role, among: running.filter { $0.serial == self[role].serial }, at: now)
                new?.samples = samples
            }
            slots[role.rawValue].follow(order: new?.serial, at: now)
            if let new { orders.append(new) }
        }
        for candidate in selection.candidates where candidate.usage == .spare {
            let sensor = candidate.sensor
            let role = Role(claiming: sensor.kind)
            let hasYielded = failing.contains(sensor.key) || silent.contains(sensor.key)
            guard hasYielded, wanted[role.rawValue] != nil, !isRunning(sensor) else { continue }
            orders.append(order(for: sensor, in: role, among: retries, at: now))
        }
        return isForced || orders != before ? orders : nil
    }

    private mutating func order(
        for sensor: Sensor, in role: Role, among running: [ReadOrder], at now: Instant
    )
        -> ReadOrder
    {
        if let order = running.first(where: { $0.sensor == sensor }) { return order }
        lastSerial += 1
        var order = ReadOrder(serial: lastSerial, role: role, sensor: sensor, previous: self[role].reading)
        order.chip = chips[sensor]
        order.followsResume = now - resumeTime < Self.wakingTime
        return order
    }
}
