import UprightLinux

/// Delivers the library's results in an app whose main thread runs another main loop, such as GTK's.
///
/// Watch ``fileDescriptor`` in that loop, and call ``deliverPending()`` whenever it is readable.
/// An app that runs Swift's own main actor needs neither.
public enum OrientationEvents {
    private struct Queue {
        var jobs: [@MainActor () -> Void] = []
        var event: EventFD?
        /// At most one task waits for the main actor, since under another main loop it never runs.
        var hasTask: Bool = false
    }

    private static let queue: Locked<Queue> = Locked(Queue())

    /// A descriptor that is readable while something is pending. Do not read or close it.
    ///
    /// - Throws: ``OrientationError/failed(_:)`` if the process can open no more files.
    public static var fileDescriptor: Int32 {
        get throws(OrientationError) {
            let event = queue.withLock { queue in
                queue.event = queue.event ?? (try? EventFD())
                if !queue.jobs.isEmpty { queue.event?.signal() }
                return queue.event
            }
            guard let event else { throw .failed("Cannot open a descriptor: too many files are open.") }
            return event.descriptor.rawValue
        }
    }

    /// Updates monitors and coordinators, and runs their handlers. It never waits for the daemon.
    @MainActor
    public static func deliverPending() {
        func next(_ queue: inout Queue) -> (@MainActor () -> Void)? {
            if queue.jobs.isEmpty { queue.event?.reset() }
            return queue.jobs.isEmpty ? nil : queue.jobs.removeFirst()
        }
        while let job = queue.withLock(next) { job() }
    }

    /// Runs a job on the main actor, after those posted before it, under either kind of main loop.
    static func post(_ job: @escaping @MainActor () -> Void) {
        let hadTask = queue.withLock { queue in
            queue.jobs.append(job)
            queue.event?.signal()
            defer { queue.hasTask = true }
            return queue.hasTask
        }
        guard !hadTask else { return }
        Task { @MainActor in
            queue.withLock { $0.hasTask = false }
            deliverPending()
        }
    }
}
