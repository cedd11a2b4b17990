import OrientationCore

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
