import Glibc

/// Runs handlers for descriptors and timers on one thread, sleeping in `poll()` between them.
///
/// The loop is not `Sendable`, so the compiler keeps it, and whatever holds it, on that thread.
package final class EventLoop {
    package struct Events: OptionSet, Sendable {
        package let rawValue: Int16

        package init(rawValue: Int16) {
            self.rawValue = rawValue
        }

        package static let readable: Events = Events(rawValue: Int16(POLLIN))
        package static let writable: Events = Events(rawValue: Int16(POLLOUT))
        package static let failed: Events = Events(rawValue: Int16(POLLERR | POLLNVAL))
        package static let hungUp: Events = Events(rawValue: Int16(POLLHUP))
    }

    /// Interest in a descriptor. It lasts until it is cancelled.
    package final class Watch {
        /// What to wake for. An empty set pauses the watch.
        package var events: Events
        fileprivate let descriptor: Int32
        fileprivate var handler: ((Events) -> Void)?

        fileprivate init(descriptor: Int32, events: Events, handler: @escaping (Events) -> Void) {
            self.descriptor = descriptor
            self.events = events
            self.handler = handler
        }

        package func cancel() {
            handler = nil
        }
    }

    /// Something to do once, later, unless it is cancelled.
    package final class Timer {
        fileprivate let deadline: Double
        fileprivate var handler: (() -> Void)?

        fileprivate init(deadline: Double, handler: @escaping () -> Void) {
            self.deadline = deadline
            self.handler = handler
        }

        package func cancel() {
            handler = nil
        }
    }

    private var watches: [Watch] = []
    private var timers: [Timer] = []
    package let clock: () -> Double

    /// - Parameter clock: What timers go by. A test can advance it by hand, and call `fireTimers`.
    package init(clock: @escaping () -> Double = { Uptime.awake }) {
        self.clock = clock
    }

    @discardableResult
    package func watch(
        _ descriptor: Int32, for events: Events = .readable, handler: @escaping (Events) -> Void
    ) -> Watch {
        let watch = Watch(descriptor: descriptor, events: events, handler: handler)
        watches.append(watch)
        return watch
    }

    @discardableResult
    package func schedule(after seconds: Double, handler: @escaping () -> Void) -> Timer {
        let timer = Timer(deadline: clock() + seconds, handler: handler)
        timers.append(timer)
        return timer
    }

    /// Handles events until the condition holds, and says whether it did in time. Not for use in a handler.
    @discardableResult
    package func run(for seconds: Double = .infinity, until condition: () -> Bool) -> Bool {
        let end = clock() + seconds
        while !condition() {
            guard end.isInfinite || clock() < end else { return false }
            turn(endingBy: end)
        }
        return true
    }

    private func turn(endingBy end: Double) {
        watches.removeAll { $0.handler == nil }
        timers.removeAll { $0.handler == nil }
        var entries = watches.map { watch in
            let events = watch.events
            return pollfd(fd: events.isEmpty ? -1 : watch.descriptor, events: events.rawValue, revents: 0)
        }
        let deadline = timers.reduce(end) { min($0, $1.deadline) }
        let timeout = deadline.isInfinite ? -1 : Uptime.pollTimeout(deadline - clock())
        poll(&entries, nfds_t(entries.count), timeout)

        // Handlers only append to the lists, so the indices hold.
        for index in entries.indices where entries[index].revents != 0 {
            watches[index].handler?(Events(rawValue: entries[index].revents))
        }
        if !timers.isEmpty { fireTimers() }
    }

    package func fireTimers() {
        let now = clock()
        for index in timers.indices where timers[index].deadline <= now {
            let handler = timers[index].handler
            timers[index].cancel()
            handler?()
        }
    }
}
