/// Adds up stretches of time.
package struct Stopwatch: Sendable {
    private var total: Duration = .zero
    /// Nil while it is stopped.
    package private(set) var start: Instant?

    package init() {}

    package mutating func resume(at now: Instant) {
        start = start ?? now
    }

    package mutating func pause(at now: Instant) {
        if let start { total += now - start }
        start = nil
    }

    /// When it will show this much, if it goes on running.
    package func time(reaching limit: Duration) -> Instant {
        start.map { $0 + (limit - total) } ?? .never
    }
}
