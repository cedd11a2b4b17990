import Glibc
import UprightLinux

/// A connection to a compositor's event socket, for as long as it is kept.
final class EventSocket: EventSource {
    private let file: FileDescriptor
    private var watch: EventLoop.Watch?

    var isOpen: Bool { watch != nil }

    /// - Parameter handler: Gets what has arrived, and at the end no bytes.
    init?(path: String?, on loop: EventLoop, handler: @escaping (EventSocket, [UInt8]) -> Void) {
        guard let path, let connected = try? FileDescriptor(connectingTo: path) else { return nil }
        file = connected
        var block = [UInt8](repeating: 0, count: 16384)
        watch = loop.watch(file.rawValue) { [unowned self] _ in
            let count = (try? file.read(into: &block)) ?? 0
            if count == 0 { close() }
            handler(self, Array(block.prefix(count)))
        }
    }

    /// Calls `onChange` only for events that hold one of the keywords, since most are about windows.
    convenience init?(path: String?, keywords: [String], on loop: EventLoop, onChange: @escaping () -> Void) {
        // A keyword may be split between two reads.
        var tail: [UInt8] = []
        self.init(path: path, on: loop) { _, bytes in
            let text = tail + bytes
            let isFound = keywords.contains { text.firstRange(of: $0.utf8) != nil }
            tail = isFound ? [] : text.suffix(32)
            if isFound || bytes.isEmpty { onChange() }
        }
    }

    deinit {
        close()
    }

    /// For short messages, which the socket's buffer takes whole. A failure shows as the end of the stream.
    func send(_ bytes: [UInt8]) {
        Glibc.send(file.rawValue, bytes, bytes.count, Int32(MSG_NOSIGNAL))
    }

    private func close() {
        watch?.cancel()
        watch = nil
    }
}

extension UInt32 {
    /// In this machine's order, as Wayland and sway send numbers.
    var bytes: [UInt8] { withUnsafeBytes(of: self, Array.init) }
}
