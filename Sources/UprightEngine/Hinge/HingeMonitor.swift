import OrientationCore
import UprightModel
import UprightProtocol
import UprightSettings

/// Chooses the hinge's sensors, and runs its estimator while somebody wants it.
struct HingeMonitor: Sendable {
    /// An angle between two whole degrees would otherwise be signalled at every reading.
    private static let angleHysteresis: Double = 0.9
    /// A sample that has waited this long to be handled says nothing of the present.
    private static let oldestSample: Duration = .milliseconds(500)

    private(set) var sensors: HingeSensors = HingeSensors()
    private(set) var properties: HingeProperties = HingeProperties()

    private var tracker: HingeTracker
    /// Whether it is wanted, and the lid's state is known.
    private var isRunning: Bool = false
    private var savedMemory: HingeMemory
    private var knownLid: Sensor?
    private var accelerometerChoice: Settings.Choice = .automatic

    init(remembering memory: HingeMemory) {
        tracker = HingeTracker(remembering: memory)
        savedMemory = memory
    }

    var isAvailable: Bool { !sensors.roles.isEmpty }

    /// Whether waiting would bring nothing surer.
    var isReady: Bool { !isAvailable || isRunning && tracker.isSettled }

    var nextDeadline: Instant { tracker.expiry }

    func demand(on role: Role) -> Demand { isRunning ? tracker.demand(on: role) : .off }

    mutating func select(from selection: Selection, under settings: Settings) {
        if settings[.accelerometer].choice != accelerometerChoice { knownLid = nil }
        accelerometerChoice = settings[.accelerometer].choice
        knownLid = HingeSensors.lid(in: selection, known: knownLid)
        let new = HingeSensors(selection, under: settings, knownLid: knownLid)
        if !exchange(&sensors, with: new).measuresAlike(new) { restart() }
        tracker.mountings = new.mountings
    }

    mutating func add(_ sample: SensorSample, of role: Role, at now: Instant) {
        if isRunning, now - sample.time < Self.oldestSample { tracker.add(sample, of: role) }
    }

    mutating func expire(at now: Instant) { tracker.expire(at: now) }

    mutating func noteSleep() { tracker.noteSleep() }

    /// Brings `properties` up to date, and returns the change of mode if there is one.
    mutating func update(isWanted: Bool, isLidClosed: Bool?) -> LogEntry? {
        let shouldRun = isWanted && isAvailable && isLidClosed != nil
        if isRunning, !shouldRun { restart() }
        isRunning = shouldRun
        if isRunning, let isLidClosed { tracker.setLid(closed: isLidClosed) }

        let wasTablet = properties.isTabletMode
        let shown = properties.angle.map(Double.init) ?? .infinity
        properties.isAvailable = isAvailable
        properties.isChecked = sensors.isChecked
        properties.isTabletMode = tracker.isTabletMode
        properties.angle = tracker.angle.map {
            Int(abs($0 - shown) < Self.angleHysteresis ? shown : $0.rounded())
        }
        guard properties.isTabletMode != wasTablet else { return nil }
        return .transition(
            of: "hinge", from: wasTablet ? "tablet" : "laptop",
            on: properties.angle.map { "\($0) degrees" } ?? "no angle", to: wasTablet ? "laptop" : "tablet")
    }

    mutating func takeUnsavedLines() -> [[String]]? {
        guard tracker.memory != savedMemory else { return nil }
        savedMemory = tracker.memory
        return savedMemory.lines
    }

    private mutating func restart() {
        tracker = HingeTracker(
            sources: sensors.roles, mountings: sensors.mountings, remembering: tracker.memory)
    }
}
