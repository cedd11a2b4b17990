import Glibc
import UprightLinux
import UprightText

/// A compositor's socket.
struct DesktopSocket {
    /// Bytes. A listing of outputs has a few thousand.
    private static let replyLimit: Int = 1 << 22

    /// The compositor's name, for messages.
    let desktop: String
    /// The variable from which the path comes.
    let variable: String
    let path: String?

    func connect() throws(DesktopError) -> FileDescriptor {
        guard let path else { throw .unreachable(desktop: desktop, cause: "\(variable) is not set") }
        do {
            return try FileDescriptor(connectingTo: path)
        } catch .wouldBlock {
            // Its queue of connections is full.
            throw .timedOut(desktop: desktop)
        } catch {
            throw .unreachable(desktop: desktop, cause: "\(path.printable): \(error)")
        }
    }

    /// Sends a short request on a connection of its own, and returns the reply.
    ///
    /// - Parameter isWhole: Whether the bytes so far are all of the reply. The end of the stream also ends it.
    func exchange(_ request: [UInt8], until isWhole: ([UInt8]) -> Bool) throws(DesktopError) -> [UInt8] {
        let file = try connect()
        file.send(bytes: request)
        let deadline = Uptime.awake + DesktopError.timeout
        var reply: [UInt8] = []
        var block = [UInt8](repeating: 0, count: 16384)
        while !isWhole(reply), reply.count < Self.replyLimit {
            guard file.awaitInput(until: deadline) else { throw .timedOut(desktop: desktop) }
            guard let count = try? file.read(into: &block), count > 0 else { break }
            reply += block.prefix(count)
        }
        guard !reply.isEmpty else { throw .failed("\(desktop) closed the connection without an answer.") }
        return reply
    }
}

extension FileDescriptor {
    /// For short messages, which a socket's buffer takes whole. A failure shows as the end of the stream.
    func send(bytes: [UInt8]) {
        Glibc.send(rawValue, bytes, bytes.count, Int32(MSG_NOSIGNAL))
    }

    /// Whether there is something to read, or the stream has ended, by this time on `Uptime.awake`.
    func awaitInput(until deadline: Double) -> Bool {
        var entry = pollfd(fd: rawValue, events: Int16(POLLIN), revents: 0)
        let ready = try? systemCall {
            poll(&entry, 1, Int32((max(0, deadline - Uptime.awake) * 1000).rounded(.up)))
        }
        return ready == 1
    }
}
