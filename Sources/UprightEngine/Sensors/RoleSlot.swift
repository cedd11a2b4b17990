import OrientationCore
import UprightModel

/// What is known of one role: its sensor, its reading, and the order that keeps that up to date.
struct RoleSlot: Sendable {
    /// While something is near, the reader shows this often that it has not hung.
    private static let heartbeat: Demand = .samples(every: .seconds(2))

    var sensor: Sensor?
    /// It stays after a release, and goes with the device.
    var reading: Reading?
    /// The unit of a light level, which is that of the sensor that gave it.
    var lightUnit: LightUnit = .lux
    private(set) var order: ReadOrder?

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
        order != nil && !isCurrent && isNear == true ? orderStart + Engine.firstReadingTimeout : .never
    }

    /// Takes another sensor, and keeps the reading only if that still holds.
    mutating func replaceSensor(keepingReading: Bool) {
        if !keepingReading { reading = nil }
        answerWait = Stopwatch()
        isCurrent = false
    }

    mutating func follow(_ new: ReadOrder?, at now: Instant) {
        defer { order = new }
        guard new?.serial != order?.serial else { return }
        isCurrent = false
        isOverdue = false
        orderStart = now
        if new == nil { answerWait.pause(at: now) } else { answerWait.resume(at: now) }
    }

    mutating func note(_ new: Reading, at now: Instant) {
        reading = new
        lightUnit = sensor?.lightUnit ?? lightUnit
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
