/// Makes measurements of the angles that a hinge sensor gives.
///
/// A Chromebook's gives 500, "unreliable", in three cases: its hinge is near the vertical, it is folded so far
/// back that the angle has wrapped, or a chip has failed. Only the last is suspect. The lid's accelerometer
/// tells them apart.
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
    /// Seconds for which a sample of the lid shows that its chip works, and whether the hinge is vertical.
    private static let lidMemory: Double = 1.5

    /// Whether the last angle that was one was nearly 360, and the sensor has not failed since.
    private(set) var isFoldedBack: Bool
    /// The last angle, unless there has been a failure or a gap since.
    private var lastAngle: Double?
    /// Since when it has given no angle.
    private var unreliableSince: Double?
    private var lastLidTime: Double = -.infinity
    private var lastVerticalTime: Double = -.infinity

    init(wasFoldedBack: Bool) {
        isFoldedBack = wasFoldedBack
    }

    var isUnreliable: Bool { unreliableSince != nil }

    mutating func note(lid sample: Sample, isFrozen: Bool) {
        guard !isFrozen else { return }
        lastLidTime = sample.time
        let acceleration = sample.acceleration
        if abs(acceleration.x) > Self.verticalShare * acceleration.length { lastVerticalTime = sample.time }
    }

    /// - Parameter hasLid: Whether there is an accelerometer in the lid to ask.
    mutating func measure(_ angle: Double, hasLid: Bool, at time: Double) -> HingeMeasurement {
        if (0...360).contains(angle) {
            unreliableSince = nil
            return believe(angle)
        }
        let start = unreliableSince ?? time
        unreliableSince = start
        let isVertical = angle == Self.unreliableAngle && time - lastVerticalTime < Self.lidMemory
        let hasLidFailed = hasLid && time - max(lastLidTime, start) >= Self.lidMemory
        isFoldedBack = isFoldedBack && angle == Self.unreliableAngle && !hasLidFailed
        // After a gap the machine may have been opened and laid on its side, so the lid has to rule that out.
        let isLevel = time - lastLidTime < Self.lidMemory && !isVertical
        if isFoldedBack, lastAngle != nil || isLevel { return believe(360) }
        lastAngle = nil
        return HingeMeasurement(
            angle: angle, error: .infinity, worstError: .infinity, isSuspect: !isVertical && !isFoldedBack)
    }

    private mutating func believe(_ angle: Double) -> HingeMeasurement {
        let isJump = abs(angle - (lastAngle ?? angle)) > Self.jump
        lastAngle = angle
        isFoldedBack = angle >= Self.nearlyFolded
        return HingeMeasurement(angle: angle, error: Self.error, worstError: Self.error, isSuspect: isJump)
    }
}
