import Glibc

/// Tells whether suspect measurements come from shaking the whole machine, and not from a chip that has failed.
///
/// The chips lie a hand's width apart, so a machine that is rocked can give them readings that differ by 2 g. But
/// with the base's reading turned by the hinge's angle, a rigid body still obeys three rules:
///
/// - Both chips move. A dead chip keeps still, and a chip that gives garbage moves far more than the other.
/// - The difference averages out, because neither chip gets away from the other. A failed chip or axis leaves a bias.
/// - The difference is small along the line between the chips. Garbage scatters in every direction.
///
/// A machine whose average angle is a laptop's gets no such excuse.
struct ShakeWatch: Sendable {
    /// Seconds over which the hinge's angle is averaged. The long time serves in a disturbance.
    private static let angleMemory: (short: Double, long: Double) = (0.3, 3)
    /// Degrees. Shaking seldom carries a folded machine's average angle this far.
    private static let unfoldedAngles: ClosedRange<Double> = 70...170
    /// In m/s². With more gravity than this along the hinge, the angle of a shaken machine is noise.
    private static let mostAlongHinge: Double = 7
    /// Seconds over which the readings of a disturbance are averaged.
    private static let memory: Double = 1
    /// Seconds after a suspect measurement in which sound ones are part of the same disturbance.
    static let lull: Double = 0.5
    /// How many times as much one chip may move as the other, which can be close to the wrist.
    private static let largestRatio: Double = 5
    /// In m/s². Offsets explain this much bias. A failed chip's is about 1 g.
    private static let steadyBias: Double = 3
    /// The further bias that an unfinished stroke leaves, as a share of the scatter in the same direction.
    private static let strokeBias: Double = 0.7
    /// In m/s². The further bias from a quick turn, which pulls the chips apart. Both must have moved by as much.
    private static let turningBias: Double = 4
    /// In m/s². A bias, and a scatter in every direction, that either a hard shake or weak garbage can give.
    private static let doubtful: (bias: Double, lengthwise: Double) = (6.5, 4)
    /// In m/s². The two mean readings must then have this much of gravity in common. Garbage averages to nothing.
    private static let leastSharedGravity: Double = 4
    /// In m/s². Chips that measure at different moments differ by less. Garbage in a range of 2 g differs by 11.
    private static let largestLengthwise: Double = 7
    /// In m/s². A larger reading counts as this, so that one absurd value is soon forgotten.
    private static let largestReading: Double = 40

    private(set) var isShaken: Bool = false

    /// The hinge's angle as a direction in the plane of x and y, so that an average can pass 360°.
    private var hinge: Vector = .zero
    /// The same over a shorter time, in which an unfolding shows.
    private var recentHinge: Vector = .zero
    private var sinceSuspect: Double = .infinity
    /// The seconds of the disturbance, of which older ones count for less. The calm before it does not count, or
    /// it would speak for a chip that has just failed.
    private var disturbedTime: Double = 0
    private var lidReadings: Scatter = Scatter()
    private var baseReadings: Scatter = Scatter()
    private var differences: Scatter = Scatter()

    mutating func add(lid: HingeChip, base: HingeChip, isSuspect: Bool, after elapsed: Double) {
        sinceSuspect = isSuspect ? 0 : sinceSuspect + elapsed
        let isDisturbed = sinceSuspect < Self.lull
        disturbedTime *= exp(-elapsed / Self.memory)
        if isDisturbed, elapsed > 0 {
            addDisturbed(lid: Self.limited(lid.reading), base: Self.limited(base.reading), after: elapsed)
        }
        followHinge(lid: lid, base: base, isDisturbed: isDisturbed, after: elapsed)
        isShaken = isDisturbed && lid.isMoving && base.isMoving && isRigid && !seemsUnfolded
    }

    private mutating func followHinge(
        lid: HingeChip, base: HingeChip, isDisturbed: Bool, after elapsed: Double
    ) {
        // Near the vertical the angle is noise, so a measurement counts by what lies across the hinge.
        let across = min(lid.across, Self.largestReading) * min(base.across, Self.largestReading)
        let angle = (lid.pitch - base.pitch) * .pi / 180
        let direction = Vector(x: cos(angle), y: sin(angle), z: 0) * across
        let memory = isDisturbed ? Self.angleMemory.long : Self.angleMemory.short
        hinge = direction + (hinge - direction) * exp(-elapsed / memory)
        recentHinge = direction + (recentHinge - direction) * exp(-elapsed / Self.angleMemory.short)
    }

    private var seemsUnfolded: Bool {
        abs(lidReadings.mean.x) < Self.mostAlongHinge
            && Self.unfoldedAngles ~= atan2(recentHinge.y, recentHinge.x) * 180 / .pi
    }

    private var isRigid: Bool {
        let spreads = (lid: lidReadings.spread, base: baseReadings.spread)
        let sharedSpread = min(spreads.lid, spreads.base)
        let strokeBias = Self.strokeBias * differences.spreadAlongMean
        let largestBias = Self.steadyBias + max(strokeBias, min(sharedSpread, Self.turningBias))
        // A few readings lie close to a plane by chance, so a young disturbance must meet a narrower limit.
        let lengthwise = Self.largestLengthwise * min(disturbedTime / Self.memory, 1).squareRoot()
        return max(spreads.lid, spreads.base) <= Self.largestRatio * sharedSpread
            && differences.mean.length < largestBias && showsGravityInBoth
            && !differences.isEverywhereWider(than: lengthwise)
    }

    /// A machine that tumbles shows little gravity on average, so only a doubtful difference calls for this proof.
    private var showsGravityInBoth: Bool {
        let isInDoubt =
            differences.mean.length > Self.doubtful.bias
            || differences.isEverywhereWider(than: Self.doubtful.lengthwise)
        let shared = lidReadings.mean.dot(baseReadings.mean) / HingeMounting.gravity
        return !isInDoubt || shared > Self.leastSharedGravity
    }

    private mutating func addDisturbed(lid: Vector, base: Vector, after elapsed: Double) {
        let span = min(elapsed, SuspectShare.longestSpan)
        disturbedTime += span
        let share = span / disturbedTime
        let angle = atan2(hinge.y, hinge.x)
        let turnedBase = Vector(
            x: base.x, y: base.y * cos(angle) + base.z * sin(angle),
            z: base.z * cos(angle) - base.y * sin(angle))
        lidReadings.add(lid, share: share)
        baseReadings.add(turnedBase, share: share)
        differences.add(lid - turnedBase, share: share)
    }

    private static func limited(_ reading: Vector) -> Vector {
        reading * min(largestReading / reading.length, 1)
    }
}
