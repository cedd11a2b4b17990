import UprightLinux

/// Proof that nobody else is reading a device's buffer, neither a thread of ours nor another process.
final class BufferReservation {
    private static let reserved: Locked<Set<String>> = Locked([])

    private let sysPath: String

    init?(node: String, sysPath: String) {
        guard Self.reserved.withLock({ $0.insert(sysPath).inserted }) else { return nil }
        self.sysPath = sysPath
        do {
            _ = try FileDescriptor(path: node, .readWithoutWaiting)
        } catch {
            // The kernel lets only one reader open the node.
            if error == .busy { return nil }
        }
    }

    deinit {
        _ = Self.reserved.withLock { $0.remove(sysPath) }
    }
}
