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

    package private(set) var level: Double?
    private let smoothing: LightSmoothing
    private let previous: Double?
    private var recent: [Double] = []
    /// Which side of the level the samples have kept to by more than the relative band, and for how many.
    private var drift: (side: Int, count: Int) = (0, 0)
    /// The level at which the repeats last began, and when they end.
    private var repeats: (from: Double, until: Double)?

    /// - Parameter previous: The level that was last reported, before a sleep or a release.
    package init(smoothing: LightSmoothing, previous: Double? = nil) {
        self.previous = previous
        self.smoothing = smoothing
        recent.reserveCapacity(smoothing.agreeingSamples)
    }

    /// Whether the same sample again would lead to no report.
    package var isSettled: Bool {
        guard let level, let newest = recent.last else { return true }
        return repeats == nil && side(of: newest, from: level, beyond: 0) == 0
    }

    /// Takes a sample and returns the level to report now, if any.
    package mutating func add(_ sample: Double, at time: Double) -> Double? {
        if recent.count == smoothing.agreeingSamples { recent.removeFirst() }
        recent.append(sample)
        guard let old = level else {
            if let previous, side(of: sample, from: previous) != 0 {
                repeats = (sample, time + Self.repeatDuration)
            }
            level = sample
            return level
        }
        let direction = side(of: sample, from: old)
        let driftSide = side(of: sample, from: old, beyond: 0)
        drift = (driftSide, driftSide == drift.side ? drift.count + 1 : 1)
        let isStep =
            direction != 0
            && recent.count { side(of: $0, from: old) == direction } == smoothing.agreeingSamples
            || driftSide != 0 && drift.count >= Self.smallChangeSamples
        if isStep { drift.count = 0 }
        guard isStep || repeats != nil else { return nil }
        // The repeats follow a slow change, which would otherwise end between two steps of the dead band.
        let new = isStep || side(of: median, from: old) == 0 ? median : old
        if let repeats, !isStep, side(of: new, from: repeats.from) == 0 {
            if time >= repeats.until { self.repeats = nil }
        } else {
            repeats = (new, time + Self.repeatDuration)
        }
        level = new
        return new
    }

    private var median: Double {
        let middle = recent.count / 2
        return recent.first { candidate in
            recent.count { $0 < candidate } <= middle && recent.count { $0 <= candidate } > middle
        } ?? 0
    }

    /// 1 above the dead band, -1 below it, and 0 within it.
    private func side(of sample: Double, from level: Double, beyond smallest: Double = smallestChange) -> Int
    {
        let band = smoothing == .off ? 0 : max(level * smoothing.deadBand, smallest)
        return sample > level + band ? 1 : sample < level - band ? -1 : 0
    }
}
