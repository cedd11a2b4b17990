import OrientationCore
import UprightLinux
import UprightModel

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
        var missing: [SensorKind] = SensorKind.proxied
    }

    private static let socketProperty: String = "UPRIGHT_SSC_SOCKET"
    private static let cores: Locked<[String: Core]> = Locked([:])
    private static let lastWarning: Locked<String> = Locked("")

    let name: String = "ssc"
    let subsystem: String? = "misc"

    /// The DSP can take minutes after boot to list all its sensors, and sends no uevent when it has.
    func reprobeDelays(after found: [Sensor]) -> [Double] {
        found.count < SensorKind.proxied.count ? [1, 2, 4, 8, 15, 30, 60, 120, 240] : []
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
        return SensorKind.proxied.compactMap { kind in
            guard let name = core.names[kind] else { return nil }
            var sensor = Sensor(
                kind, name: name, sysPath: device.sysPath, methods: [.events],
                because: "upright-ssc sends its samples")
            sensor.address = socket
            if kind == .proximity { sensor.threshold = 1 }
            return sensor
        }
    }

    func handle(_ context: HandleContext) throws(ReadFailure) -> any SensorHandle {
        let sensor = context.sensor
        return try SSCConnection(to: sensor.address, request: "read", sensor.kind)
    }

    /// Asks for each kind that has not been found yet, and returns the first failure.
    private func describe(_ core: inout Core, at socket: String) -> ReadFailure? {
        var failure: ReadFailure?
        for kind in core.missing {
            core.missing.removeFirst()
            defer { if core.names[kind] == nil { core.missing.append(kind) } }
            do {
                core.names[kind] = try SSCConnection(to: socket, request: "describe", kind).awaitName()
            } catch {
                failure = failure ?? error
                // The other kinds could each take as long. They come first at the next probe.
                if error.cause == .timedOut { break }
            }
        }
        return failure
    }
}
