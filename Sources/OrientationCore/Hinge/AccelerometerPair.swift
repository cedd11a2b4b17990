import Glibc

/// Measures the hinge's angle from an accelerometer in the lid and one in the base.
///
/// x runs along the hinge, so each chip's y and z give its pitch about it, and the angle is the difference.
/// Its error is the acceleration that the two may disagree by, over the part of gravity that lies across
/// the hinge. That grows without bound as the hinge nears the vertical.
struct AccelerometerPair: Sendable {
    private static let gravity: Double = 9.80665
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

    /// One chip's newest reading, and what has been learnt about its scale and offset.
    private struct Chip: Sendable {
        /// An average size of gravity within this range is taken for m/s² with an offset.
        private static let plausibleSizes: ClosedRange<Double> = 5.5...16
        /// Readings over which the size of gravity is averaged.
        private static let sizeMemory: Double = 100
        /// In m/s². A chip whose reading changes by less is at rest.
        private static let restingChange: Double = 0.5
        /// Seconds at rest after which a reading is gravity alone.
        private static let restingTime: Double = 1
        /// Seconds over which a suspected offset is forgotten.
        private static let offsetMemory: Double = 600

        /// In m/s².
        private(set) var reading: Vector = .zero
        private(set) var time: Double = -.infinity
        /// In m/s². The most by which a resting reading has lately differed from gravity in size.
        private(set) var offset: Double = 0
        var isNew: Bool = false
        private var logSize: Double = 0
        private var count: Double = 0
        private var restingPose: Sample = Sample(time: 0, acceleration: .zero)

        /// Degrees about the hinge.
        var pitch: Double { atan2(-reading.y, -reading.z) * 180 / .pi }
        /// The size of the reading across the hinge.
        var across: Double { hypot(reading.y, reading.z) }

        mutating func add(_ sample: Sample) {
            let size = sample.acceleration.length
            guard size.isNormal, sample.time.isFinite else { return }
            count = min(count + 1, Self.sizeMemory)
            logSize += (log(size) - logSize) / count
            let usualSize = exp(logSize)
            reading = sample.acceleration * (Self.plausibleSizes ~= usualSize ? 1 : gravity / usualSize)

            offset *= exp(-max(sample.time - time, 0) / Self.offsetMemory)
            if (reading - restingPose.acceleration).length > Self.restingChange {
                restingPose = Sample(time: sample.time, acceleration: reading)
            } else if sample.time - restingPose.time >= Self.restingTime {
                offset = max(offset, abs(reading.length - gravity))
            }
            (time, isNew) = (sample.time, true)
        }
    }

    private var lid: Chip = Chip()
    private var base: Chip = Chip()
    private var previous: (time: Double, lidPitch: Double, basePitch: Double)?
    private var isWaiting: Bool = false
    /// In m/s², averaged.
    private var mismatch: Double = 0
    /// Degrees a second at which the whole machine has lately turned about the hinge.
    private var swing: Double = 0

    mutating func add(lid sample: Sample) { lid.add(sample) }
    mutating func add(base sample: Sample) { base.add(sample) }

    /// A measurement, once both chips have been read since the last.
    mutating func measure() -> HingeMeasurement? {
        guard lid.isNew, base.isNew else { return nil }
        isWaiting = !isWaiting && abs(lid.time - base.time) > Self.largestSkew
        (lid.isNew, base.isNew) = (isWaiting && lid.time > base.time, isWaiting && base.time > lid.time)
        guard !isWaiting else { return nil }
        let time = max(lid.time, base.time)
        let elapsed = previous.map { max(time - $0.time, 0) } ?? .infinity
        let kept = exp(-elapsed / Self.memory)

        // At any angle the two must agree along the hinge, and on the size of what is across it.
        mismatch =
            kept * mismatch + (1 - kept) * hypot(lid.reading.x - base.reading.x, lid.across - base.across)
        swing *= kept
        if let previous, elapsed > 0 {
            let lidTurn = HingeMeasurement.turn(from: previous.lidPitch, to: lid.pitch)
            let baseTurn = HingeMeasurement.turn(from: previous.basePitch, to: base.pitch)
            if lidTurn * baseTurn > 0 { swing = max(swing, min(abs(lidTurn), abs(baseTurn)) / elapsed) }
        }
        previous = (time, lid.pitch, base.pitch)

        let degreesPerUnit = 180 / .pi / max(min(lid.across, base.across, Self.gravity), 0.01)
        let offsets = max(Self.usualOffsets, lid.offset + base.offset)
        // While the machine turns, readings of different ages differ by the turn between them.
        let lag = swing * (Self.latency + abs(lid.time - base.time))
        return HingeMeasurement(
            angle: (lid.pitch - base.pitch - 180).remainder(dividingBy: 360) + 180,
            error: hypot(Self.usualOffsets, mismatch) * degreesPerUnit,
            worstError: hypot(hypot(offsets, mismatch) * degreesPerUnit, lag),
            shaking: min(max(mismatch - offsets, 0) / Self.violentMismatch, 1),
            screenLift: lid.reading.z / lid.reading.length)
    }
}
