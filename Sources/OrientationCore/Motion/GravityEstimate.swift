/// Learns the size of gravity in the sensor's own unit, since drivers often get the scale wrong.
struct GravityEstimate: Sendable {
    enum Verdict {
        /// About the size of gravity, so it points roughly up.
        case gravity
        /// The first reading, or one that overturned the estimate: earlier ones were not to be believed.
        case newScale
        /// A knock or a fall, which says little about where up is.
        case jolt
        /// Beyond the range of any such chip.
        case absurd
    }

    /// An unbroken run of readings that agree with each other, but not with the estimate.
    private struct Rival {
        let first: Vector
        let since: Double
        var hasTurned: Bool = false
    }

    private enum Standing { case oneReading, corroborated, confirmed }

    private(set) var size: Double?
    private var standing: Standing = .oneReading
    /// The readings averaged so far. The first few weigh equally, so that none of them dominates.
    private var count: Double = 0
    private var agreedFor: Double = 0
    private var rival: Rival?

    /// Whether more of the last reading could overturn the estimate.
    var isInDoubt: Bool { rival.flatMap(timeToWin) != nil }

    mutating func add(_ sample: Sample, after interval: Double) -> Verdict {
        let length = sample.acceleration.length
        guard let size else { return restart(at: length) }
        let ratio = length / size
        if Tuning.gravityBand.contains(ratio) {
            rival = nil
            agreedFor += interval
            if standing != .confirmed {
                standing = agreedFor < Tuning.gravityProof ? .corroborated : .confirmed
            }
            count += 1
            let weight = max(1 / count, interval / (interval + Tuning.gravityMemory))
            self.size = size + (length - size) * weight
            return .gravity
        }
        agreedFor = 0
        let rival = rival(continuedBy: sample)
        self.rival = rival
        if let wait = timeToWin(for: rival), sample.time - rival.since >= wait { return restart(at: length) }
        return ratio > Tuning.fullScale ? .absurd : .jolt
    }

    mutating func forgetRival() {
        rival = nil
    }

    /// Averages afresh after a gap, because shaking before it will have inflated the estimate.
    mutating func resume() {
        rival = nil
        count = 0
    }

    private mutating func restart(at length: Double) -> Verdict {
        self = GravityEstimate()
        size = length
        count = 1
        return .newScale
    }

    private func rival(continuedBy sample: Sample) -> Rival {
        let reading = sample.acceleration
        guard var rival, abs(reading.length / rival.first.length - 1) < Tuning.steadySize else {
            return Rival(first: reading, since: sample.time)
        }
        rival.hasTurned = rival.hasTurned || (reading - rival.first).length > reading.length / 2
        return rival
    }

    /// How long a rival must last to replace the estimate, or nil if it never can.
    private func timeToWin(for rival: Rival) -> Double? {
        guard let size else { return nil }
        let ratio = rival.first.length / size
        if ratio > Tuning.fullScale { return standing == .confirmed ? nil : Tuning.absurdProof }
        // Only gravity keeps its size while the device turns: a stuck or sleeping chip does not turn.
        if ratio < 1 / Tuning.fullScale, standing == .confirmed {
            return rival.hasTurned ? Tuning.absurdProof : nil
        }
        let isOpen = standing == .oneReading || (standing == .corroborated && ratio > 1 / Tuning.fullScale)
        return rival.hasTurned || isOpen ? Tuning.gravityProof : nil
    }
}
