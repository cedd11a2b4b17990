/// How often samples are wanted. Intervals are in seconds.
package enum Demand: Equatable, Sendable {
    case off
    /// A device that reports changes need not be read until it does.
    case changes(every: Double)
    /// A device that reports changes has its last value repeated.
    case samples(every: Double)
    /// The sensor is to be closed, and left alone for this long.
    case pause(Double)

    package init(every interval: Double, needsRepeats: Bool) {
        self = needsRepeats ? .samples(every: interval) : .changes(every: interval)
    }

    package var interval: Double {
        switch self {
        case .off: .infinity
        case .changes(let interval), .samples(let interval), .pause(let interval): interval
        }
    }

    package var needsRepeats: Bool {
        if case .samples = self { true } else { false }
    }

    /// The least demand that serves both.
    package func merged(with other: Demand) -> Demand {
        guard other != .off else { return self }
        return Demand(every: min(interval, other.interval), needsRepeats: needsRepeats || other.needsRepeats)
    }
}
