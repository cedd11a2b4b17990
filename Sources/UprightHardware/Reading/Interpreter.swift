import OrientationCore

/// What a sensor has to tell its claimants.
package enum Reading: Equatable, Sendable {
    case posture(Posture)
    case light(Double)
    case proximity(isNear: Bool)
    case heading(Double)

    package var posture: Posture? {
        if case .posture(let posture) = self { posture } else { nil }
    }

    var lightLevel: Double? {
        if case .light(let level) = self { level } else { nil }
    }
}

/// Turns one kind's samples into readings, and sets the pace.
protocol Interpreter<Value> {
    associatedtype Value: Measurement

    /// The samples a second that a chip must be able to give.
    static var rate: Double { get }

    /// Returns a reading if there is one to pass on. Throws for a value that cannot be true.
    mutating func add(_ value: Value, at time: Double) throws(ReadFailure) -> Reading?

    /// When to read again, given that the last sample was at `time`.
    func nextSampleTime(after time: Double) -> Double

    /// Whether the same value again would give no reading.
    var isSettled: Bool { get }

    /// The size of gravity, for an accelerometer.
    var gravity: Double? { get }

    /// What to tell clients when the sensor has been failing for long, if its last reading could do harm.
    mutating func giveUp() -> Reading?
}

extension Interpreter {
    var isSettled: Bool { true }
    var gravity: Double? { nil }
    func giveUp() -> Reading? { nil }
}
