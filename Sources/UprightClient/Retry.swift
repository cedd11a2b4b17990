import UprightLinux

/// Tries something again, waiting twice as long each time.
package struct Retry {
    private let first: Double
    private let longest: Double
    private var delay: Double
    private var timer: EventLoop.Timer?

    /// The waits are in seconds.
    package init(first: Double, longest: Double) {
        self.first = first
        self.longest = longest
        delay = first
    }

    /// For a refused call. Polkit's answer changes with the active session, and no signal says so.
    package static var afterRefusal: Retry { Retry(first: 1, longest: 16) }

    package mutating func schedule(on loop: EventLoop, attempt: @escaping () -> Void) {
        timer?.cancel()
        timer = loop.schedule(after: delay, handler: attempt)
        delay = min(2 * delay, longest)
    }

    /// Calls off the next attempt, and goes back to the shortest wait.
    package mutating func reset() {
        timer?.cancel()
        delay = first
    }
}
