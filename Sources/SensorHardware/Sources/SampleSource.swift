import Linux
import OrientationCore

/// Where samples come from. A source lives on its worker's thread, and may block it.
protocol SampleSource<Value>: AnyObject {
    associatedtype Value: Measurement

    /// The present value, or nil if the device has given none yet.
    func read(at time: Double) throws(ReadFailure) -> Value?

    /// What to wait for, if the device tells of changes and the last read found none.
    var silence: Silence? { get }
}

extension SampleSource {
    var silence: Silence? { nil }
}

/// A source has nothing new until its descriptor is readable.
struct Silence {
    let descriptor: Int32
    /// When it wants to be read regardless.
    var until: Double = .infinity
}

/// Why there is no sample, as a clause for the log.
struct ReadFailure: Error, CustomStringConvertible {
    let description: String
    let errno: Errno?
    var isTimeout: Bool = false

    init(_ clause: String, _ errno: Errno? = nil) {
        description = errno.map { "\(clause): \($0)" } ?? clause
        self.errno = errno
    }
}

/// The value of a sample: a number, or one for each axis.
protocol Measurement: Equatable, Sendable {
    init<Failure>(channels: (Int) throws(Failure) -> Double) throws(Failure)

    subscript(channel: Int) -> Double { get set }

    /// False for what a sleeping sensor gives.
    var isPossible: Bool { get }

    /// The channel most likely to show a change.
    var witnessChannel: Int { get }

    /// Whether the two are further apart than noise, or a hub's hysteresis, could make them.
    func differs(from other: Self) -> Bool
}

extension Double: Measurement {
    init<Failure>(channels: (Int) throws(Failure) -> Double) throws(Failure) {
        self = try channels(0)
    }

    subscript(channel: Int) -> Double {
        get { self }
        set { self = newValue }
    }

    var isPossible: Bool { true }
    var witnessChannel: Int { 0 }

    func differs(from other: Double) -> Bool {
        abs(self - other) > 1 + 0.05 * abs(other)
    }
}

extension Vector: Measurement {
    init<Failure>(channels: (Int) throws(Failure) -> Double) throws(Failure) {
        self.init(x: try channels(0), y: try channels(1), z: try channels(2))
    }

    var isPossible: Bool { self != .zero }

    /// Any turn takes gravity off the axis in the screen's plane that bears most of it. Lifting takes it off z.
    var witnessChannel: Int {
        let inPlane = abs(x) > abs(y) ? 0 : 1
        return abs(self[inPlane]) > 0.25 * length ? inPlane : 2
    }

    func differs(from other: Vector) -> Bool {
        (self - other).length > 0.05 * other.length
    }
}
