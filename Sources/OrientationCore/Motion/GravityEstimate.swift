/// Learns the size of gravity in the sensor's own unit, since drivers often get the scale wrong.
///
///     oneReading ── a second agrees ──► corroborated ── 1 s of agreement ──► confirmed
///         ▲───────── from any state: outliers of one size last for `timeToReplace`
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
        var hasTurned: Bool = false
    }

    private enum Confidence { case oneReading, corroborated, confirmed }

    private(set) var size: Double?
    private var confidence: Confidence = .oneReading
    /// The readings averaged so far. The first few weigh equally, so that none of them dominates.
    private var count: Double = 0
    private var agreedFor: Double = 0
    private var outliers: Outliers?

    /// Whether more of the last reading could replace the estimate.
    var isInDoubt: Bool { outliers.flatMap(timeToReplace) != nil }

    mutating func add(_ sample: Sample, after interval: Double) -> Classification {
        let length = sample.acceleration.length
        guard let size else { return restart(at: length) }
        let ratio = length / size
        if Tuning.gravityBand.contains(ratio) {
            outliers = nil
            agreedFor += interval
            if confidence != .confirmed {
                confidence = agreedFor < Tuning.gravityConfirmTime ? .corroborated : .confirmed
            }
            count += 1
            let weight = max(1 / count, interval / (interval + Tuning.gravityTimeConstant))
            self.size = size + (length - size) * weight
            return .gravity
        }
        agreedFor = 0
        let outliers = outliers(continuedBy: sample)
        self.outliers = outliers
        if let wait = timeToReplace(for: outliers), sample.time - outliers.since >= wait {
            return restart(at: length)
        }
        return ratio > Tuning.fullScale ? .outOfRange : .jolt
    }

    mutating func forgetOutliers() { outliers = nil }

    /// Averages afresh after a gap, because shaking before it will have inflated the estimate.
    mutating func resume() {
        outliers = nil
        count = 0
    }

    private mutating func restart(at length: Double) -> Classification {
        self = GravityEstimate()
        size = length
        count = 1
        return .newScale
    }

    private func outliers(continuedBy sample: Sample) -> Outliers {
        let reading = sample.acceleration
        guard var outliers, abs(reading.length / outliers.first.length - 1) < Tuning.steadySize else {
            return Outliers(first: reading, since: sample.time)
        }
        outliers.hasTurned = outliers.hasTurned || (reading - outliers.first).length > reading.length / 2
        return outliers
    }

    /// How long outliers must last to replace the estimate, or nil if they never can.
    private func timeToReplace(for outliers: Outliers) -> Double? {
        guard let ratio = size.map({ outliers.first.length / $0 }) else { return nil }
        if ratio > Tuning.fullScale { return confidence == .confirmed ? nil : Tuning.faultTimeout }
        // Only gravity keeps its size while the device turns: a stuck or sleeping chip does not turn.
        if ratio < 1 / Tuning.fullScale, confidence == .confirmed {
            return outliers.hasTurned ? Tuning.faultTimeout : nil
        }
        let isOpen =
            confidence == .oneReading || (confidence == .corroborated && ratio > 1 / Tuning.fullScale)
        return outliers.hasTurned || isOpen ? Tuning.gravityConfirmTime : nil
    }
}
