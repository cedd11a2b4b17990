/// One accelerometer reading.
public struct Sample: Hashable, Sendable {
    /// When it was taken, in seconds from any origin.
    public var time: Double
    /// The acceleration, gravity included, in any unit and in the axes of ``Vector``.
    public var acceleration: Vector

    /// Creates a sample.
    public init(time: Double, acceleration: Vector) {
        self.time = time
        self.acceleration = acceleration
    }
}
