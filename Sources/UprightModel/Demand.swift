/// How often samples are wanted.
package enum Demand: Equatable, Sendable {
    case off
    /// A device that reports changes need not be read until it does.
    case changes(every: Duration)
    /// A device that reports changes has its last value repeated.
    case samples(every: Duration)
    /// The sensor is to be closed, and left alone for this long.
    case pause(Duration)

    package init(every interval: Duration, needsRepeats: Bool) {
        self = needsRepeats ? .samples(every: interval) : .changes(every: interval)
    }

    package var interval: Duration {
        switch self {
        case .off: .forever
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
