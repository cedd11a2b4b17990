import Glibc
import UprightCLinux

/// The running process.
package enum Process {
    /// The words after the program's name. It exits if they cannot be had, rather than ignore them.
    package static func arguments() -> [String] {
        // Swift finds them through /proc, which a chroot may lack, and then gives not even the name.
        guard !CommandLine.arguments.isEmpty else {
            Log.error("Cannot read the command line. Mount /proc.")
            exit(1)
        }
        return Array(CommandLine.arguments.dropFirst())
    }

    /// The value of an environment variable, or nil if it is unset or the process is setuid.
    package static func environment(_ name: String) -> String? {
        secure_getenv(name).map { String(cString: $0) }
    }

    /// Exits without running destructors, which could free what a stuck thread still uses.
    package static func exit(_ status: Int32) -> Never {
        _exit(status)
    }

    /// Keeps malloc from reserving a heap for each thread. For programs whose threads seldom allocate.
    package static func useOneHeap() {
        linux_use_one_heap()
    }

    /// Makes a write to a closed pipe, or past the limit on a file's size, fail instead of ending the process.
    package static func surviveFailedWrites() {
        signal(SIGPIPE, SIG_IGN)
        signal(SIGXFSZ, SIG_IGN)
    }
}
