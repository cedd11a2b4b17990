import OrientationCore
import UprightLinux
import UprightModel
import UprightText

/// The sensors of a Qualcomm Sensor Core, through the program `upright-ssc`.
///
/// udev names a socket, on which systemd starts one such helper for each connection. The daemon thus
/// needs no right to run programs or to reach the DSP. upright-ssc(8) describes the lines that pass.
struct SSCDriver: Driver {
    private static let socketProperty: String = "UPRIGHT_SSC_SOCKET"
    /// The device that stands for each socket. A machine has several FastRPC nodes, but one set of sensors.
    private static let owners: Locked<[String: String]> = Locked([:])
    private static let lastWarning: Locked<String> = Locked("")

    let name: String = "ssc"
    let subsystem: String? = "misc"
    /// The DSP can take minutes after boot to load its firmware, and sends no uevent when it has.
    let reprobeDelays: [Double] = [1, 2, 4, 8, 15, 30, 60, 120, 240]

    func isOfInterest(sysPath: String) -> Bool { sysPath.split(separator: "/").dropLast().last == "misc" }

    func recognizes(_ device: DeviceRecord) -> Bool { device.properties[Self.socketProperty] != nil }

    func sensors(of device: DeviceRecord) -> [Sensor] {
        guard let socket = device.properties[Self.socketProperty] else { return [] }
        let owner = Self.owners.withLock { owners in
            if owners[socket].map(Files.exists) != true { owners[socket] = device.sysPath }
            return owners[socket]
        }
        guard owner == device.sysPath else { return [] }
        let (names, failure) = names(at: socket)
        if let failure {
            let warning = "\(device.sysName): cannot list all of its sensors: \(failure)."
            let isNew = Self.lastWarning.withLock { exchange(&$0, with: warning) != warning }
            if isNew { Log.warning(warning) }
        }
        return SensorKind.allCases.compactMap { kind in
            guard let name = names[kind] else { return nil }
            var sensor = Sensor(
                kind, name: name, sysPath: device.sysPath, methods: [.events],
                because: "upright-ssc sends its samples")
            sensor.address = socket
            if kind == .proximity { sensor.threshold = 1 }
            return sensor
        }
    }

    func open(_ context: SourceContext) throws(ReadFailure) -> any SampleSource {
        let sensor = context.sensor
        return Source(try Connection(to: sensor.address, request: "read", sensor.kind), kind: sensor.kind)
    }

    /// Asks for each kind in turn. The DSP may come up midway, so an answer gives earlier failures another try.
    private func names(at socket: String) -> (names: [SensorKind: String], failure: ReadFailure?) {
        var names: [SensorKind: String] = [:]
        var failures: [(kind: SensorKind, failure: ReadFailure)] = []
        var pending = SensorKind.allCases[...]
        while let kind = pending.popFirst() {
            do {
                names[kind] = try Connection(to: socket, request: "describe", kind).awaitName()
                pending += failures.map(\.kind)
                failures = []
            } catch {
                failures.append((kind, error))
                // The other kinds would each take as long.
                if error.isTimeout { break }
            }
        }
        return (names, failures.first?.failure)
    }
}

/// One helper, which ends when this does.
private final class Connection {
    enum Reply {
        case name(String)
        case absent
        case sample([Double])
    }

    /// Seconds for the helper to start and the DSP to answer, and the longest gap in a stream.
    static let timeout: Double = 20
    static let silence: ReadFailure = ReadFailure(
        "upright-ssc has sent nothing for \(timeout.compact) seconds", isTimeout: true)
    private static let lineLimit: Int = 512

    let socket: FileDescriptor
    /// More than the few hundred lines that the socket holds, so that one read empties it.
    private var block: [UInt8] = Array(repeating: 0, count: 16384)
    private var partialLine: ArraySlice<UInt8> = []

    init(to path: String, request: String, _ kind: SensorKind) throws(ReadFailure) {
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
        var descriptors = PollSet()
        descriptors.append(socket.rawValue)
        while Uptime.awake < deadline {
            descriptors.wait(seconds: deadline - Uptime.awake)
            switch try receive().first {
            case .name(let name): return name.isEmpty ? "unnamed" : name
            case .absent: return nil
            case .sample, nil: continue
            }
        }
        throw Self.silence
    }

    /// The whole lines that have come, without waiting.
    func receive() throws(ReadFailure) -> [Reply] {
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

private struct Source: SampleSource {
    private(set) var waitCondition: WaitCondition?

    private let kind: SensorKind
    private let connection: Connection
    /// Repeated at each read, until the sampler closes this source and so starts another helper.
    private var failure: ReadFailure?
    private var held: Vector?
    private var lastReadTime: Double = Uptime.now
    /// When silence becomes a failure. Only the accelerometer is sure to send while nothing changes.
    private var deadline: Double = Uptime.awake + Connection.timeout

    init(_ connection: Connection, kind: SensorKind) {
        (self.connection, self.kind) = (connection, kind)
    }

    mutating func read(into batch: inout [SensorSample]) throws(ReadFailure) {
        if let failure { throw failure }
        let values: [Vector]
        do {
            values = try newValues()
        } catch {
            failure = error
            throw error
        }
        let now = Uptime.now
        let times = ScanTimes(count: values.count, stamps: (nil, nil), in: lastReadTime...now)
        batch += values.indices.map {
            SensorSample(time: times[$0, nil], value: values[$0], origin: .measured)
        }
        if values.isEmpty, let held { batch.append(SensorSample(time: now, value: held, origin: .repeated)) }
        (held, lastReadTime) = (values.last ?? held, now)
        let wait = WaitCondition(
            descriptor: connection.socket.rawValue, deadline: now + deadline - Uptime.awake)
        waitCondition = values.isEmpty ? wait : nil
    }

    private mutating func newValues() throws(ReadFailure) -> [Vector] {
        var values: [Vector] = []
        for reply in try connection.receive() {
            switch reply {
            case .absent: throw ReadFailure("the DSP no longer lists it")
            case .name: break
            case .sample(let numbers):
                guard numbers.count == (kind == .accelerometer ? 3 : 1) else {
                    throw ReadFailure("upright-ssc sent a sample of \(numbers.count) numbers")
                }
                values.append(Vector(count: numbers.count) { numbers[$0] })
            }
            deadline = kind == .accelerometer ? Uptime.awake + Connection.timeout : .infinity
        }
        guard Uptime.awake < deadline else { throw Connection.silence }
        return values
    }
}
