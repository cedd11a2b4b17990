/// Makes measurements of the angles that a hinge sensor gives.
///
/// A Chromebook's gives 500, "unreliable", in three cases: its hinge is near the vertical, it is folded so far
/// back that the angle has wrapped, or a chip has failed. Only the last is suspect.
struct HingeSensor: Sendable {
    /// Degrees of error in an angle.
    private static let error: Double = 8
    /// Degrees between two angles that no hand keeps up.
    private static let jump: Double = 45
    private static let unreliableAngle: Double = 500
    /// From this angle, one reading later the machine can be folded right back.
    private static let nearlyFolded: Double = 320
    /// The share of gravity along a hinge that is 40° from the vertical.
    private static let verticalShare: Double = 0.77
    /// Seconds for which a sample of the lid shows that the hinge is vertical.
    private static let verticalMemory: Double = 1.5

    /// The last angle that was one, unless the sensor has failed since.
    private var lastAngle: Double?
    private var lastVerticalTime: Double = -.infinity

    mutating func note(lid sample: Sample) {
        let acceleration = sample.acceleration
        if abs(acceleration.x) > Self.verticalShare * acceleration.length { lastVerticalTime = sample.time }
    }

    mutating func measure(_ angle: Double, at time: Double) -> HingeMeasurement {
        if (0...360).contains(angle) {
            defer { lastAngle = angle }
            let isJump = abs(angle - (lastAngle ?? angle)) > Self.jump
            return HingeMeasurement(
                angle: angle, error: Self.error, worstError: Self.error, isSuspect: isJump)
        }
        if angle == Self.unreliableAngle, let lastAngle, lastAngle >= Self.nearlyFolded {
            return HingeMeasurement(angle: 360, error: Self.error, worstError: Self.error, isSuspect: false)
        }
        lastAngle = nil
        let isVertical = angle == Self.unreliableAngle && time - lastVerticalTime < Self.verticalMemory
        return HingeMeasurement(angle: angle, error: .infinity, worstError: .infinity, isSuspect: !isVertical)
    }
}
