import Glibc

/// One accelerometer's newest reading, and what has been learnt about its offset and noise. All in m/s².
struct HingeChip: Sendable {
    /// Gravity with an offset. No unit is guessed, since that would make gravity of a dead chip's reading.
    static let plausibleSizes: ClosedRange<Double> = 5...16
    /// A chip whose reading changes by less is at rest.
    private static let restingChange: Double = 0.5
    /// Seconds at rest after which a reading is gravity alone.
    private static let restingTime: Double = 1
    /// Seconds over which a suspected offset is forgotten.
    private static let offsetMemory: Double = 600
    /// Seconds within which a chip that measures five times a second has a new value.
    private static let repeatTime: Double = 0.22
    /// Seconds at rest, without a repeat, which show that a chip's noise is more than its step.
    private static let noisyTime: Double = 3
    /// A chip with larger steps, as one of 8 bits, changes in a steady hand and may not on a table.
    private static let fineStep: Double = 0.06

    private(set) var reading: Vector = .zero
    private(set) var time: Double = -.infinity
    /// The most by which a resting reading has lately differed from gravity in size.
    private(set) var offset: Double = 0
    /// Whether its noise has stopped.
    private(set) var isFrozen: Bool = false
    var isNew: Bool = false
    private var restingPose: Sample = Sample(time: 0, acceleration: .zero)
    private var lastChange: Double = -.infinity
    private var lastRepeat: Double = -.infinity
    private var isFine: Bool = false
    private var isNoisy: Bool = false

    /// Degrees about the hinge.
    var pitch: Double { atan2(-reading.y, -reading.z) * 180 / .pi }
    /// The size of the reading across the hinge.
    var across: Double { hypot(reading.y, reading.z) }
    var isPlausible: Bool { Self.plausibleSizes ~= reading.length && !isFrozen }

    /// - Parameter isFiltered: Whether the device hides its noise, as a hub does that reports only changes.
    mutating func add(_ sample: Sample, isFiltered: Bool) {
        let new = sample.acceleration
        guard new.length.isNormal, sample.time.isFinite else { return }
        if new != reading { lastChange = sample.time }
        let isRepeat = sample.time - lastChange >= Self.repeatTime
        if isRepeat || sample.time - time > Self.restingTime { lastRepeat = sample.time }
        if new.x != reading.x, abs(new.x - reading.x) < Self.fineStep { isFine = true }
        offset *= exp(-max(sample.time - time, 0) / Self.offsetMemory)
        (reading, time, isNew, isFrozen) = (new, sample.time, true, isNoisy && isRepeat)

        if (new - restingPose.acceleration).length > Self.restingChange { restingPose = sample }
        guard isPlausible, time - restingPose.time >= Self.restingTime else { return }
        offset = max(offset, abs(new.length - HingeMounting.gravity))
        if isFine, !isFiltered, time - max(restingPose.time, lastRepeat) >= Self.noisyTime { isNoisy = true }
    }
}
