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

    package mutating func schedule(on loop: EventLoop, attempt: @escaping () -> Void) {
        timer?.cancel()
        timer = loop.schedule(after: delay, handler: attempt)
        delay = min(2 * delay, longest)
    }

    /// Cancels the next attempt, and goes back to the shortest wait.
    package mutating func reset() {
        timer?.cancel()
        delay = first
    }
}
