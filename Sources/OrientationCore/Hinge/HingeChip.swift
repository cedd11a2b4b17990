import Glibc

/// One accelerometer's newest reading, and what has been learnt about its offset. All in m/s².
struct HingeChip: Sendable {
    /// Gravity with an offset. No unit is guessed, since that would make gravity of a dead chip's reading.
    static let plausibleSizes: ClosedRange<Double> = 5...16
    /// A chip whose reading changes by less is at rest.
    private static let restingChange: Double = 0.5
    /// Seconds at rest after which a reading is gravity alone.
    private static let restingTime: Double = 1
    /// Seconds within which a shaken chip leaves its pose, even if it measures only five times a second.
    private static let movingTime: Double = 0.3
    /// Seconds over which a suspected offset is forgotten.
    private static let offsetMemory: Double = 600

    private(set) var reading: Vector = .zero
    private(set) var time: Double = -.infinity
    /// The most by which a resting reading has lately differed from gravity in size.
    private(set) var offset: Double = 0
    private(set) var isFrozen: Bool = false
    /// Whether the reading has yet to be used in a measurement.
    var isNew: Bool = false
    private var restingPose: Sample = Sample(time: 0, acceleration: .zero)

    /// Degrees about the hinge.
    var pitch: Double { atan2(-reading.y, -reading.z) * 180 / .pi }
    /// The size of the reading across the hinge.
    var across: Double { hypot(reading.y, reading.z) }
    var isPlausible: Bool { Self.plausibleSizes ~= reading.length && !isFrozen }
    var isMoving: Bool { time - restingPose.time < Self.movingTime && !isFrozen }

    mutating func add(_ sample: Sample, isFrozen: Bool) {
        let new = sample.acceleration
        guard new.length.isNormal, sample.time.isFinite else { return }
        offset *= exp(-max(sample.time - time, 0) / Self.offsetMemory)
        reading = new
        time = sample.time
        isNew = true
        self.isFrozen = isFrozen

        if (new - restingPose.acceleration).length > Self.restingChange { restingPose = sample }
        guard isPlausible, time - restingPose.time >= Self.restingTime else { return }
        offset = max(offset, abs(new.length - HingeMounting.gravity))
    }
}
