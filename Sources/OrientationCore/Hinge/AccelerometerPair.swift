import Glibc

/// Measures the hinge's angle from an accelerometer in the lid and one in the base.
///
/// x runs along the hinge, so each chip's y and z give its pitch about it, and the angle is the difference.
/// Its error is the acceleration that the two may disagree by, over the part of gravity that lies across
/// the hinge. That grows without bound as the hinge nears the vertical.
struct AccelerometerPair: Sendable {
    /// In m/s². Two cheap chips may each be 80 mg off.
    private static let usualOffsets: Double = 1.6
    /// Seconds over which signs of shaking are averaged.
    private static let memory: Double = 0.3
    /// Seconds by which one chip's measurement may be older than the other's, though read together.
    private static let latency: Double = 0.1
    /// Seconds between two readings beyond which it is worth waiting for a closer pair.
    private static let largestSkew: Double = 0.25
    /// In m/s². Disagreement of this much more than the offsets explain counts as full shaking.
    private static let violentMismatch: Double = 3
    /// In m/s². Offsets and a wobbling lid explain less disagreement along the hinge.
    private static let largestSideways: Double = 3
    /// In m/s². A turn of the hinge between two readings that moves gravity further is faster than a hand's.
    private static let largestJump: Double = 7
    /// Seconds without a measurement in which the lid can have been closed and opened again.
    private static let longestGap: Double = 3
    /// The share of gravity through a screen that faces down to within 25°.
    private static let closedLift: Double = -0.9

    private(set) var lidWatch: StillHalfWatch
    private(set) var baseWatch: StillHalfWatch
    private var lid: HingeChip = HingeChip()
    private var base: HingeChip = HingeChip()
    private var shakeWatch: ShakeWatch = ShakeWatch()
    private var previous: (time: Double, lidPitch: Double, basePitch: Double)?
    private var isWaiting: Bool = false
    /// In m/s², averaged.
    private var mismatch: Double = 0
    /// Degrees a second at which the whole machine has lately turned about the hinge.
    private var swing: Double = 0

    init(remembering memory: HingeMemory) {
        lidWatch = StillHalfWatch(doubt: memory.stillLid)
        baseWatch = StillHalfWatch(doubt: memory.stillBase)
    }

    mutating func add(lid sample: Sample, isFrozen: Bool) { lid.add(sample, isFrozen: isFrozen) }
    mutating func add(base sample: Sample, isFrozen: Bool) { base.add(sample, isFrozen: isFrozen) }

    /// Keeps a reading from before a gap from being paired with one after it.
    mutating func forgetReadings() {
        lid.isNew = false
        base.isNew = false
    }

    /// A measurement, once both chips have been read since the last.
    mutating func measure() -> HingeMeasurement? {
        guard lid.isNew, base.isNew else { return nil }
        isWaiting = !isWaiting && abs(lid.time - base.time) > Self.largestSkew
        lid.isNew = isWaiting && lid.time > base.time
        base.isNew = isWaiting && base.time > lid.time
        guard !isWaiting else { return nil }
        let time = max(lid.time, base.time)
        let elapsed = previous.map { max(time - $0.time, 0) } ?? .infinity
        let kept = exp(-elapsed / Self.memory)
        lidWatch.add(lid.reading, other: base.reading, at: time)
        baseWatch.add(base.reading, other: lid.reading, at: time)
        // A lid whose chip froze while it was closed still faces down. On a lap, that looks like a fold.
        if elapsed > Self.longestGap, lid.reading.z < Self.closedLift * lid.reading.length {
            lidWatch.askForProof()
        }

        // At any angle the two must agree along the hinge, and on the size of what is across it.
        let sideways = lid.reading.x - base.reading.x
        let disagreement = hypot(sideways, lid.across - base.across)
        mismatch = kept * mismatch + (1 - kept) * min(disagreement, 2 * HingeMounting.gravity)
        let across = max(min(lid.across, base.across, HingeMounting.gravity), 0.01)
        var jump = 0.0
        swing *= kept
        if let previous, elapsed > 0 {
            let lidTurn = HingeMeasurement.turn(from: previous.lidPitch, to: lid.pitch)
            let baseTurn = HingeMeasurement.turn(from: previous.basePitch, to: base.pitch)
            if lidTurn * baseTurn > 0 { swing = max(swing, min(abs(lidTurn), abs(baseTurn)) / elapsed) }
            jump = abs(HingeMeasurement.turn(from: baseTurn, to: lidTurn)) * .pi / 180 * across
        }
        previous = (time, lid.pitch, base.pitch)

        let degreesPerUnit = 180 / .pi / across
        let offsets = max(Self.usualOffsets, lid.offset + base.offset)
        // While the machine turns, readings of different ages differ by the turn between them.
        let lag = swing * (Self.latency + abs(lid.time - base.time))
        let isPlausible = lid.isPlausible && base.isPlausible
        let isSuspect =
            !isPlausible || abs(sideways) > Self.largestSideways
            || hypot(disagreement, jump) > Self.largestJump
        shakeWatch.add(lid: lid, base: base, isSuspect: isSuspect, after: elapsed)
        return HingeMeasurement(
            angle: (lid.pitch - base.pitch - 180).remainder(dividingBy: 360) + 180,
            error: isPlausible ? hypot(Self.usualOffsets, mismatch) * degreesPerUnit : .infinity,
            worstError: hypot(hypot(offsets, mismatch) * degreesPerUnit, lag),
            shaking: min(max(mismatch - offsets, 0) / Self.violentMismatch, 1),
            screenLift: lid.reading.z / lid.reading.length, basePitch: base.pitch,
            stillHalf: max(lidWatch.verdict, baseWatch.verdict),
            isSuspect: isSuspect, isHandled: lid.isMoving && base.isMoving, isShakenWhole: shakeWatch.isShaken
        )
    }
}
