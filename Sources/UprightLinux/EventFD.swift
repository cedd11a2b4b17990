import Glibc
import UprightCLinux

/// Wakes a waiting thread from any other: an eventfd.
package struct EventFD: Sendable {
    package enum Wake { case rung, readable, timedOut }

    package let descriptor: FileDescriptor

    package init() throws(Errno) {
        descriptor = FileDescriptor(owning: try systemCall { eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK)) })
    }

    package func ring() {
        eventfd_write(descriptor.rawValue, 1)
    }

    package func reset() {
        var count: eventfd_t = 0
        eventfd_read(descriptor.rawValue, &count)
    }

    /// Blocks until the bell rings, `other` can be read or has failed, or the time has passed.
    package func wait(seconds: Double, orReadable other: Int32? = nil) -> Wake {
        var pair = (
            pollfd(fd: descriptor.rawValue, events: Int16(POLLIN), revents: 0),
            pollfd(fd: other ?? -1, events: Int16(POLLIN), revents: 0)
        )
        withUnsafeMutablePointer(to: &pair) { pair in
            pair.withMemoryRebound(to: pollfd.self, capacity: 2) { entries in
                _ = poll(entries, 2, Uptime.pollTimeout(seconds))
            }
        }
        return pair.0.revents != 0 ? .rung : pair.1.revents != 0 ? .readable : .timedOut
    }
}
