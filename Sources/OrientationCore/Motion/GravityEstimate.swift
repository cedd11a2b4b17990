/// Learns the size of gravity in the sensor's own unit, since drivers often get the scale wrong.
///
///     none or inherited ── a reading ──► unconfirmed ── 1 s of agreement ──► confirmed
///                                            ▲── outliers of one size last for `timeToReplace` ──┘
struct GravityEstimate: Sendable {
    enum Classification {
        /// About the size of gravity, so it points roughly up.
        case gravity
        /// The first reading, or one that replaced the estimate, so that earlier ones are void.
        case newScale
        /// A knock or a fall, which says little about where up is.
        case jolt
        /// Beyond the range of any such chip.
        case outOfRange
    }

    /// An unbroken run of readings that agree with each other, but not with the estimate.
    private struct Outliers {
        let first: Vector
        let since: Double
        /// The other two axes read as they did before.
        let isOneAxis: Bool
        var count: Int = 1
    }

    private enum Confidence { case inherited, unconfirmed, confirmed }

    private(set) var size: Double?
    private var confidence: Confidence = .inherited
    /// The readings averaged so far. The first few weigh equally, so that none of them dominates.
    private var count: Double = 0
    private var agreedFor: Double = 0
    private var disagreedFor: Double = 0
    private var lastGood: Vector = .zero
    private var outliers: Outliers?

    /// - Parameter size: An earlier estimate. It serves only to reject first readings that are out of range.
    init(size: Double? = nil) { self.size = size }

    /// Whether more of the last reading could replace the estimate.
    var isInDoubt: Bool { outliers.flatMap(timeToReplace) != nil }

    /// Whether more than one reading has spoken for such a replacement.
    var isChallenged: Bool { isInDoubt && outliers?.count != 1 }

    /// Whether no reading has had the size of gravity for longer than shaking explains, as with a stuck axis.
    var isAbsent: Bool { disagreedFor > Tuning.meanTimeConstant }

    mutating func add(_ sample: Sample, after interval: Double) -> Classification {
        let reading = sample.acceleration
        guard let size else { return restart(at: reading) }
        let ratio = reading.length / size
        if confidence == .inherited, ratio <= Tuning.fullScale { return restart(at: reading) }
        outliers = outliers(continuedBy: sample, gravity: size)
        if let outliers, let wait = timeToReplace(for: outliers) {
            if outliers.count > 2, sample.time - outliers.since >= wait { return restart(at: reading) }
        }
        guard Tuning.gravityBand.contains(ratio) else {
            agreedFor = 0
            disagreedFor += interval
            return ratio > Tuning.fullScale ? .outOfRange : .jolt
        }
        lastGood = reading
        agreedFor += interval
        disagreedFor = 0
        if agreedFor >= Tuning.gravityConfirmTime { confidence = .confirmed }
        count += 1
        let weight = max(1 / count, interval / (interval + Tuning.gravityTimeConstant))
        self.size = size + (reading.length - size) * weight
        return .gravity
    }

    mutating func forgetOutliers() { outliers = nil }

    /// Averages afresh after a gap, because shaking before it will have inflated the estimate.
    mutating func resume() {
        outliers = nil
        count = 0
    }

    private mutating func restart(at reading: Vector) -> Classification {
        self = GravityEstimate(size: reading.length)
        confidence = .unconfirmed
        count = 1
        lastGood = reading
        return .newScale
    }

    private func outliers(continuedBy sample: Sample, gravity: Double) -> Outliers? {
        let reading = sample.acceleration
        if var run = outliers, abs(reading.length / run.first.length - 1) < Tuning.steadySize {
            // Shaking in a circle also keeps its size, so a size near gravity's must keep its direction closely.
            let isNear = Tuning.gravityBand.contains(reading.length / gravity)
            run.count += 1
            if (reading - run.first).length / reading.length
                < (isNear ? Tuning.steadySize : Tuning.steadyChord)
            {
                return run
            }
        }
        guard !Tuning.calmBand.contains(reading.length / gravity) else { return nil }
        let isOneAxis = (0..<3).contains { axis in
            var (rest, change) = (reading, reading - lastGood)
            (rest[axis], change[axis]) = (0, 0)
            // Of the last claim's readings, only the size is known.
            let isAsBefore =
                confidence == .inherited
                ? rest.length < gravity * Tuning.gravityBand.upperBound
                : change.length < rest.length * Tuning.steadySize
            return rest.length > gravity / 4 && isAsBefore
        }
        return Outliers(first: reading, since: sample.time, isOneAxis: isOneAxis)
    }

    /// How long outliers must last to replace the estimate, or nil if they cannot.
    private func timeToReplace(for outliers: Outliers) -> Double? {
        guard let size else { return nil }
        // A chip that wakes from its last digits can look like a fault. The size that most drivers give decides.
        let length = outliers.first.length
        let isStuckAxis = outliers.isOneAxis && !Tuning.usualGravity.contains(length)
        let isNonsense = length > size * Tuning.widestRatio && Tuning.usualGravity.contains(size)
        guard isStuckAxis || isNonsense else { return Tuning.gravityConfirmTime }
        return confidence == .confirmed ? nil : Tuning.faultTimeout
    }
}
