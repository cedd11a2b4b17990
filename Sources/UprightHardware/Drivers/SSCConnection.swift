import OrientationCore
import UprightLinux
import UprightModel
import UprightText

/// One helper of `SSCDriver`, which ends when this does.
final class SSCConnection {
    private enum Reply {
        case name(String)
        case absent
        case sample([Double])
    }

    /// Seconds for the helper to start and the DSP to answer.
    private static let timeout: Double = 20
    private static let lineLimit: Int = 512

    private let kind: SensorKind
    private let socket: FileDescriptor
    /// More than the few hundred lines that the socket holds, so that one read empties it.
    private var block: [UInt8] = Array(repeating: 0, count: 16384)
    private var partialLine: ArraySlice<UInt8> = []
    /// Repeated at each drain, until the reader closes this connection and so starts another helper.
    private var failure: ReadFailure?

    init(to path: String, request: String, _ kind: SensorKind) throws(ReadFailure) {
        self.kind = kind
        do {
            socket = try FileDescriptor(connectingTo: path)
            try socket.send("\(request) \(kind.rawValue)\n")
        } catch {
            throw ReadFailure("cannot reach upright-ssc at \(path.printable)", error)
        }
    }

    /// The sensor's name, or nil if the machine has none of this kind.
    func awaitName() throws(ReadFailure) -> String? {
        let deadline = Uptime.awake + Self.timeout
        while Uptime.awake < deadline {
            socket.wait(seconds: deadline - Uptime.awake)
            switch try receive().first {
            case .name(let name): return name.isEmpty ? "unnamed" : name
            case .absent: return nil
            case .sample, nil: continue
            }
        }
        throw ReadFailure(
            "upright-ssc has sent nothing for \(Self.timeout.compact) seconds", cause: .timedOut)
    }

    /// The whole lines that have come, without waiting.
    private func receive() throws(ReadFailure) -> [Reply] {
        let count: Int
        do {
            count = try socket.read(into: &block)
        } catch {
            guard error == .wouldBlock else { throw ReadFailure("upright-ssc has ended", error) }
            return []
        }
        guard count > 0 else { throw ReadFailure("upright-ssc has ended") }
        let lines = (partialLine + block[..<count])
            .split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
        guard lines.allSatisfy({ $0.count <= Self.lineLimit }) else {
            throw ReadFailure("upright-ssc sent a line of more than \(Self.lineLimit) bytes")
        }
        partialLine = lines.last ?? []
        return try lines.dropLast().map(Self.parse)
    }

    private static func parse(_ line: ArraySlice<UInt8>) throws(ReadFailure) -> Reply {
        let space = UInt8(ascii: " ")
        let word = line.prefix { $0 != space }
        let rest = line.dropFirst(word.count + 1)
        var text: String { String(decoding: rest, as: UTF8.self) }
        let numbers = rest.split(separator: space).map { Double(decimal: $0) }
        switch String(decoding: word, as: UTF8.self) {
        case "name": return .name(text)
        case "absent": return .absent
        case "error": throw ReadFailure("upright-ssc reports \(text.quoted)")
        case "sample" where !numbers.contains(nil): return .sample(numbers.compactMap(\.self))
        default: throw ReadFailure("upright-ssc sent \(String(decoding: line, as: UTF8.self).quoted)")
        }
    }
}

extension SSCConnection: SensorHandle {
    var descriptor: Int32? { socket.rawValue }

    func open(_ method: SensorReport.Method) -> Access { .queued(hasRawFiles: false) }

    func poll(channel: Int?) throws(ReadFailure) -> Vector { throw ReadFailure("it cannot be polled") }

    func drain() throws(ReadFailure) -> [Scan]? {
        if let failure { throw failure }
        do {
            return try receive().map(scan).compactMap(\.self)
        } catch {
            failure = error
            throw error
        }
    }

    private func scan(in reply: Reply) throws(ReadFailure) -> Scan? {
        switch reply {
        case .absent: throw ReadFailure("the DSP no longer lists it")
        case .name: return nil
        case .sample(let numbers):
            guard numbers.count == kind.channelCount else {
                throw ReadFailure("upright-ssc sent a sample of \(numbers.count) numbers")
            }
            return Scan(Vector(count: numbers.count) { numbers[$0] })
        }
    }
}
