import UprightLinux

/// A connection to a compositor's event socket, for as long as it is kept.
final class EventSocket: EventSource {
    private let file: FileDescriptor
    private var watch: EventLoop.Watch?

    var isOpen: Bool { watch != nil }

    /// Calls `onChange` only for events that hold one of the keywords, since most are about windows.
    init(
        _ socket: DesktopSocket, subscription: [UInt8] = [], keywords: [String], on loop: EventLoop,
        onChange: @escaping () -> Void
    ) throws(DesktopError) {
        file = try socket.connect()
        file.send(bytes: subscription)
        var block = [UInt8](repeating: 0, count: 16384)
        // A keyword may be split between two reads.
        var tail: [UInt8] = []
        watch = loop.watch(file.rawValue) { [unowned self] _ in
            let count = (try? file.read(into: &block)) ?? 0
            if count == 0 { close() }
            let text = tail + block.prefix(count)
            let isFound = keywords.contains { text.firstRange(of: $0.utf8) != nil }
            tail = isFound ? [] : text.suffix(32)
            if isFound || count == 0 { onChange() }
        }
    }

    deinit {
        close()
    }

    private func close() {
        watch?.cancel()
        watch = nil
    }
}
