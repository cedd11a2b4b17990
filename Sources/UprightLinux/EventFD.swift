import Glibc
import UprightCLinux

/// Wakes a waiting thread from any other.
package struct EventFD: Sendable {
    package let descriptor: FileDescriptor

    package init() throws(Errno) {
        descriptor = FileDescriptor(owning: try systemCall { eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK)) })
    }

    package func signal() {
        eventfd_write(descriptor.rawValue, 1)
    }

    package func reset() {
        var count: eventfd_t = 0
        eventfd_read(descriptor.rawValue, &count)
    }

    /// Blocks until it is signalled or the time has passed, and returns whether it is signalled.
    package func wait(seconds: Double) -> Bool { descriptor.wait(seconds: seconds) }
}

extension FileDescriptor {
    /// Blocks until it can be read, a signal comes or the time has passed, and returns whether it can be read.
    @discardableResult
    package func wait(seconds: Double) -> Bool {
        var set = PollSet()
        set.append(rawValue)
        set.wait(seconds: seconds)
        return set.isReady(0)
    }
}

/// Descriptors to wait for together. Reusing it allocates nothing.
package struct PollSet {
    private var entries: [pollfd] = []

    package init() {}

    package mutating func removeAll() {
        entries.removeAll(keepingCapacity: true)
    }

    /// Nil takes a place, and is never ready.
    package mutating func append(_ descriptor: Int32?) {
        entries.append(pollfd(fd: descriptor ?? -1, events: Int16(POLLIN), revents: 0))
    }

    /// Blocks until one can be read or has failed, or the time has passed.
    package mutating func wait(seconds: Double) {
        poll(&entries, nfds_t(entries.count), Uptime.pollTimeout(seconds))
    }

    package func isReady(_ index: Int) -> Bool { entries[index].revents != 0 }
}
