import UprightLinux

/// Proof that nobody else is reading a device's buffer, neither a thread of ours nor another process.
///
/// Writing to `buffer/enable` without it would silence that reader.
struct BufferReservation {
    private static let reserved: Locked<Set<String>> = Locked([])

    private let sysPath: String

    /// - Throws: `busy` if there is another reader, or the reason that this cannot be known.
    init(of device: IIODevice) throws(Errno) {
        sysPath = device.sysPath
        guard Self.reserved.withLock({ $0.insert(device.sysPath).inserted }) else { throw .busy }
        do {
            // The kernel lets only one reader open the node.
            _ = try FileDescriptor(path: "/dev/" + device.id, .readWithoutWaiting)
        } catch {
            end()
            throw error
        }
    }

    func end() {
        _ = Self.reserved.withLock { $0.remove(sysPath) }
    }
}
