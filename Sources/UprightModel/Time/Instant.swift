/// A moment on the clock that starts at boot and runs on through a sleep.
///
/// The engine and the readers are told the time. Only their shells can read it.
package struct Instant: Hashable, Comparable, Sendable {
    package static let distantPast: Instant = Instant(sinceBoot: .zero - .forever)
    /// The deadline of what is not due.
    package static let never: Instant = Instant(sinceBoot: .forever)

    package let sinceBoot: Duration

    package init(sinceBoot: Duration) {
        self.sinceBoot = sinceBoot
    }

    package init(seconds: Double) {
        sinceBoot = Duration(seconds: seconds)
    }

    /// As `OrientationCore` and the bus take it.
    package var seconds: Double { sinceBoot.seconds }

    package static func + (instant: Instant, duration: Duration) -> Instant {
        Instant(sinceBoot: instant.sinceBoot + duration)
    }

    package static func - (instant: Instant, duration: Duration) -> Instant {
        Instant(sinceBoot: instant.sinceBoot - duration)
    }

    package static func - (end: Instant, start: Instant) -> Duration { end.sinceBoot - start.sinceBoot }

    package static func < (one: Instant, other: Instant) -> Bool { one.sinceBoot < other.sinceBoot }
}

extension Duration {
    /// Longer than any that `init(seconds:)` gives.
    package static let forever: Duration = .seconds(1_000_000_000_000_000)

    /// Rounds to a microsecond, so that sums of intervals meet decimal times. No number traps.
    package init(seconds: Double) {
        let longest = 4e12
        self = .microseconds(
            Int64((Double.maximum(Double.minimum(seconds, longest), -longest) * 1e6).rounded()))
    }

    /// Rounds only once, so that a decimal time comes back from `init(seconds:)` as it went in.
    package var seconds: Double {
        let (whole, attoseconds) = components
        return (Double(whole) * 1e6 + Double(attoseconds) / 1e12) / 1e6
    }
}
