import Glibc

extension Process {
    package static var isRoot: Bool { geteuid() == 0 }

    /// Whether a key such as Ctrl-C signals this process, and with it its children.
    package static var isInForeground: Bool {
        (try? FileDescriptor(path: "/dev/tty")).map { tcgetpgrp($0.rawValue) == getpgrp() } ?? false
    }

    /// The short name of another process, as `ps` shows it. It is outside text.
    package static func name(of id: UInt32) -> String? {
        try? Files.attribute("/proc/\(id)/comm")
    }

    package static func userName(of id: UInt32 = getuid()) -> String? {
        getpwuid(id).map { String(cString: $0.pointee.pw_name) }
    }
}

extension Errno {
    package static let brokenPipe: Errno = Errno(EPIPE)
}
