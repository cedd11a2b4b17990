import Glibc

extension Process {
    package static var isRoot: Bool { geteuid() == 0 }

    /// The short name of another process, as `ps` shows it. It is outside text.
    package static func name(of id: UInt32) -> String? {
        try? Files.attribute("/proc/\(id)/comm")
    }
}

extension Errno {
    package static let brokenPipe: Errno = Errno(EPIPE)
}
