/// How much of a light sensor's restlessness is hidden.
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
    var witnesses: Int {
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

    package private(set) var level: Double?
    private let smoothing: LightSmoothing
    private var recent: [Double] = []
    private var repeatsUntil: Double?

    package init(smoothing: LightSmoothing) {
        self.smoothing = smoothing
        recent.reserveCapacity(smoothing.witnesses)
    }

    /// Whether the same sample again would lead to no report.
    package var isSettled: Bool { repeatsUntil == nil && recent.last.map(side) ?? 0 == 0 }

    /// Takes a sample and returns the level to report now, if any.
    package mutating func add(_ sample: Double, at time: Double) -> Double? {
        if recent.count == smoothing.witnesses { recent.removeFirst() }
        recent.append(sample)
        guard level != nil else {
            level = sample
            return level
        }
        let direction = side(sample)
        if direction != 0, recent.count == smoothing.witnesses, recent.allSatisfy({ side($0) == direction }) {
            level = median
            repeatsUntil = time + Self.repeatDuration
            return level
        }
        guard let end = repeatsUntil else { return nil }
        // A slow change ends between two steps of the dead band, so the repeats follow it there.
        if side(median) == 0 { level = median }
        if time >= end { repeatsUntil = nil }
        return level
    }

    private var median: Double {
        let middle = recent.count / 2
        return recent.first { candidate in
            recent.count { $0 < candidate } <= middle && recent.count { $0 <= candidate } > middle
        } ?? 0
    }

    /// 1 above the dead band, -1 below it, and 0 within it.
    private func side(_ sample: Double) -> Int {
        guard let level else { return 0 }
        let band = smoothing == .off ? 0 : max(level * smoothing.deadBand, Self.smallestChange)
        return sample > level + band ? 1 : sample < level - band ? -1 : 0
    }
}
