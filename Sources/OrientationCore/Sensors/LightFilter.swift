/// How much of a light sensor's noise is hidden.
package enum LightSmoothing: String, CaseIterable, Sendable {
    case off, normal, strong

    /// The relative change that is too small to report. The eye adapts to a tenth without noticing.
    var deadBand: Double {
        switch self {
        case .off: 0
        case .normal: 0.10
        case .strong: 0.25
        }
    }

    /// Samples in a row that must agree on a change. A spike or a passing shadow is shorter.
    var agreeingSamples: Int {
        switch self {
        case .off: 1
        case .normal: 3
        case .strong: 5
        }
    }
}

/// Reports a real change of light at its true value, and nothing in a steady room.
package struct LightFilter: Sendable {
    /// GNOME's backlight moves only when a signal comes, with a time constant of 1.6 s.
    /// Repeating a new level for this long takes it to within a few percent of its goal.
    package static let repeatDuration: Double = 6
    /// In the dark a tenth is less than the sensor's last digit, which flickers.
    private static let smallestChange: Double = 1
    /// Samples in a row after which even such a change is no flicker.
    private static let smallChangeSamples: Int = 10
    /// Samples whose mean shows a change that is hidden in a sensor's noise.
    private static let averagedSamples: Int = 30
    /// The level is itself a noisy sample, so a step must clear the noise by this factor.
    private static let noiseMargin: Double = 1.25

    /// A change that is being announced.
    private struct Repeats {
        /// The level at which they began.
        let start: Double
        let end: Double
        /// Whether the change was upwards.
        let isRising: Bool
    }

    package private(set) var level: Double?
    private let smoothing: LightSmoothing
    private let previous: Double?
    private var noise: LightNoise = LightNoise()
    private var recent: [Double] = []
    /// The samples that have kept to one side of the level, by more than the dead band.
    private var drift: (side: Int, count: Int) = (0, 0)
    /// A noisy sensor's samples since the last mean was taken.
    private var average: (sum: Double, count: Int) = (0, 0)
    private var repeats: Repeats?

    /// - Parameter previous: The level that was last reported, before a sleep or a release.
    package init(smoothing: LightSmoothing, previous: Double? = nil) {
        self.previous = previous
        self.smoothing = smoothing
        recent.reserveCapacity(smoothing.agreeingSamples)
    }

    /// Whether the same sample again would lead to no report.
    package var isSettled: Bool { repeats == nil && drift.side == 0 }

    /// Takes a sample and returns the level to report now, if any.
    package mutating func add(_ sample: Double, at time: Double) -> Double? {
        if recent.count == smoothing.agreeingSamples { recent.removeFirst() }
        recent.append(sample)
        noise.add(sample, at: time)
        guard let old = level else {
            if let previous, side(of: sample, from: previous) != 0 {
                announce(sample, after: previous, at: time)
            }
            level = sample
            return level
        }
        if let new = change(from: old, with: sample) {
            announce(new, after: old, at: time)
            return new
        }
        guard let repeats else { return nil }
        // The repeats follow a slow change, which would otherwise end between two steps of the dead band.
        let isGoingOn = !isNoisy && noise.isSteady(at: time) && (median > old) == repeats.isRising
        let new = isGoingOn && side(of: median, from: old) == 0 ? median : old
        if side(of: new, from: repeats.start) != 0 {
            announce(new, after: old, at: time)
        } else if time >= repeats.end {
            self.repeats = nil
        }
        level = new
        return new
    }

    /// The new level, if the light has changed: by a step beyond the noise, or by less for a long time.
    private mutating func change(from old: Double, with sample: Double) -> Double? {
        let driftSide = side(of: sample, beyond: old * smoothing.deadBand, from: old)
        drift = (driftSide, driftSide == drift.side ? drift.count + 1 : 1)
        let stepSide = side(of: sample, from: old)
        let agreeing = recent.count { side(of: $0, from: old) == stepSide }
        if stepSide != 0, agreeing == smoothing.agreeingSamples { return median }
        guard isNoisy else { return driftSide != 0 && drift.count >= Self.smallChangeSamples ? median : nil }

        average = (average.sum + sample, average.count + 1)
        guard average.count == Self.averagedSamples else { return nil }
        let mean = average.sum / Double(average.count)
        average = (0, 0)
        // The mean of so many samples strays by less than a third of their width.
        return abs(mean - old) > old * max(smoothing.deadBand, noise.width / 3) ? mean : nil
    }

    private mutating func announce(_ new: Double, after old: Double, at time: Double) {
        level = new
        repeats = Repeats(start: new, end: time + Self.repeatDuration, isRising: new > old)
        drift = (0, 0)
        average = (0, 0)
    }

    private var isNoisy: Bool { noise.width > smoothing.deadBand }

    private var median: Double {
        let middle = recent.count / 2
        return recent.first { candidate in
            recent.count { $0 < candidate } <= middle && recent.count { $0 <= candidate } > middle
        } ?? 0
    }

    /// Which side of a level a sample is on, beyond its noise and its last digit: 1 above, -1 below, or 0.
    private func side(of sample: Double, from level: Double) -> Int {
        guard smoothing != .off else { return side(of: sample, beyond: 0, from: level) }
        let factor = 1 + noise.width * Self.noiseMargin
        guard sample > level * factor || sample < level / factor else { return 0 }
        return side(of: sample, beyond: max(level * smoothing.deadBand, Self.smallestChange), from: level)
    }

    private func side(of sample: Double, beyond band: Double, from level: Double) -> Int {
        sample > level + band ? 1 : sample < level - band ? -1 : 0
    }
}
