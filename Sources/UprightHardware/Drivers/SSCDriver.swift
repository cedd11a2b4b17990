import OrientationCore
import UprightLinux
import UprightModel
import UprightText

/// The sensors of a Qualcomm Sensor Core, through the program `upright-ssc`.
///
/// udev names a socket, on which systemd starts one such helper for each connection. The daemon thus
/// needs no right to run programs or to reach the DSP. upright-ssc(8) describes the lines that pass.
struct SSCDriver: Driver {
    /// What is known of the sensors behind one socket.
    private struct Core {
        /// The device that stands for them. A machine has several FastRPC nodes, but one set of sensors.
        let owner: String
        var names: [SensorKind: String] = [:]
        var missing: [SensorKind] = SensorKind.allCases
    }

    private static let socketProperty: String = "UPRIGHT_SSC_SOCKET"
    private static let cores: Locked<[String: Core]> = Locked([:])
    private static let lastWarning: Locked<String> = Locked("")

    let name: String = "ssc"
    let subsystem: String? = "misc"

    /// The DSP can take minutes after boot to list all its sensors, and sends no uevent when it has.
    func reprobeDelays(after found: [Sensor]) -> [Double] {
        found.count < SensorKind.allCases.count ? [1, 2, 4, 8, 15, 30, 60, 120, 240] : []
    }

    func isOfInterest(sysPath: String) -> Bool { sysPath.split(separator: "/").dropLast().last == "misc" }

    func recognizes(_ device: DeviceRecord) -> Bool { device.properties[Self.socketProperty] != nil }

    func sensors(of device: DeviceRecord) -> [Sensor] {
        guard let socket = device.properties[Self.socketProperty] else { return [] }
        // By name, a DSP for sensors alone comes after the audio DSP.
        let last = DeviceRecord.all(in: ["misc"]).filter { $0.properties[Self.socketProperty] == socket }
            .max { $0.sysName < $1.sysName }
        let known = Self.cores.withLock { cores in
            if cores[socket].map({ Files.exists($0.owner) }) != true {
                cores[socket] = Core(owner: (last ?? device).sysPath)
            }
            return cores[socket]
        }
        guard var core = known, core.owner == device.sysPath else { return [] }
        defer { Self.cores.withLock { $0[socket] = core } }
        if let failure = describe(&core, at: socket) {
            let warning = "\(device.sysName): cannot list all of its sensors: \(failure)."
            let isNew = Self.lastWarning.withLock { exchange(&$0, with: warning) != warning }
            if isNew { Log.warning(warning) }
        }
        return SensorKind.allCases.compactMap { kind in
            guard let name = core.names[kind] else { return nil }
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

    /// Asks for each kind that has not been found yet, and returns the first failure.
    private func describe(_ core: inout Core, at socket: String) -> ReadFailure? {
        var failure: ReadFailure?
        for kind in core.missing {
            core.missing.removeFirst()
            defer { if core.names[kind] == nil { core.missing.append(kind) } }
            do {
                core.names[kind] = try Connection(to: socket, request: "describe", kind).awaitName()
            } catch {
                failure = failure ?? error
                // The other kinds could each take as long. They come first at the next probe.
                if error.isTimeout { break }
            }
        }
        return failure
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
        while Uptime.awake < deadline {
            socket.wait(seconds: deadline - Uptime.awake)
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
