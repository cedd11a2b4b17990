import CLinux
import Glibc

/// The running process.
package enum Process {
    /// The value of an environment variable, or nil if it is unset or the process is setuid.
    package static func environment(_ name: String) -> String? {
        secure_getenv(name).map { String(cString: $0) }
    }

    /// Exits without running destructors, which could pull the ground from under a stuck thread.
    package static func exit(_ status: Int32) -> Never {
        _exit(status)
    }

    /// Keeps malloc from reserving a heap for each thread. For programs whose threads seldom allocate.
    package static func useOneHeap() {
        linux_use_one_heap()
    }

    /// Makes a write to a closed pipe fail, instead of ending the process.
    package static func surviveBrokenPipes() {
        signal(SIGPIPE, SIG_IGN)
    }
}
