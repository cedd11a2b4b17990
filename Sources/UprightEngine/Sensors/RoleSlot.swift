import OrientationCore
import UprightModel

/// What is known of one role: its sensor, its reading, and how fresh that is.
struct RoleSlot: Sendable {
    /// While something is near, the reader shows this often that it has not hung.
    private static let heartbeat: Demand = .samples(every: .seconds(2))

    private(set) var sensor: SensorKey?
    /// It stays after a release, and goes with the device.
    private(set) var reading: Reading?
    /// The serial of the order that keeps the reading up to date.
    private(set) var serial: Int?

    /// The units of a light level: the present sensor's, and that of the sensor which gave the reading.
    private var lightUnits: (sensor: LightUnit, reading: LightUnit) = (.lux, .lux)
    /// Whether the running order has been answered.
    private var isCurrent: Bool = false
    /// Whether "near" is too old to go by. A stale one would keep a phone's screen black.
    private var isNearWithdrawn: Bool = false
    /// Time spent waiting for an answer. It adds up over claims, so that short ones also reveal a dead sensor.
    private var answerWait: Stopwatch = Stopwatch()
    /// Whether that wait has run out, and has been acted on.
    private var isOverdue: Bool = false
    private var orderStart: Instant = .distantPast

    /// Whether waiting would bring nothing newer.
    var isReady: Bool { isCurrent || sensor == nil }

    var lightUnit: LightUnit { reading == nil ? lightUnits.sensor : lightUnits.reading }

    var isNear: Bool? {
        guard case .proximity(let isNear) = reading else { return nil }
        return isNear && !isNearWithdrawn
    }

    /// The samples that the slot itself wants.
    var demand: Demand { reading == .proximity(isNear: true) ? Self.heartbeat : .off }

    var nextDeadline: Instant { min(silenceDeadline, nearDeadline) }

    /// A reader that is stuck in a read cannot say so. Each order has time for a first reading, however.
    private var silenceDeadline: Instant {
        guard !isOverdue else { return .never }
        return max(answerWait.time(reaching: Health.failureTimeout), orderStart + Engine.firstReadingTimeout)
    }

    private var nearDeadline: Instant {
        !isCurrent && isNear == true ? orderStart + Engine.firstReadingTimeout : .never
    }

    /// - Parameter keepingReading: Whether the reading still holds, should this be another sensor.
    mutating func use(_ new: Sensor?, keepingReading: Bool) {
        lightUnits.sensor = new?.lightUnit ?? .lux
        guard exchange(&sensor, with: new?.key) != new?.key else { return }
        if !keepingReading { reading = nil }
        answerWait = Stopwatch()
        isCurrent = false
    }

    mutating func follow(order new: Int?, at now: Instant) {
        guard exchange(&serial, with: new) != new else { return }
        isCurrent = false
        isOverdue = false
        orderStart = now
        if new == nil { answerWait.pause(at: now) } else { answerWait.resume(at: now) }
    }

    mutating func note(_ new: Reading, at now: Instant) {
        reading = new
        lightUnits.reading = lightUnits.sensor
        noteAnswer(at: now)
    }

    /// Notes that the reader is alive, and that its reading holds.
    mutating func noteAnswer(at now: Instant) {
        isCurrent = true
        isOverdue = false
        isNearWithdrawn = false
        answerWait = Stopwatch()
        if demand != .off { answerWait.resume(at: now) }
    }

    mutating func withdrawNear() { isNearWithdrawn = true }

    /// Returns whether the sensor has just been silent for too long.
    mutating func expire(at now: Instant) -> Bool {
        if now >= nearDeadline { isNearWithdrawn = true }
        guard now >= silenceDeadline else { return false }
        isOverdue = true
        isNearWithdrawn = true
        return true
    }
}
