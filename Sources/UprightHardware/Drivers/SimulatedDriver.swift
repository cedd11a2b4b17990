import OrientationCore
import UprightLinux
import UprightModel
import UprightTraces

/// Sensors that flags and the environment ask for. They belong to one device, without a sysfs path.
struct SimulatedDriver: Driver {
    let name: String = "simulated"
    let subsystem: String? = nil

    func isOfInterest(sysPath: String) -> Bool { false }

    func sensors(of device: DeviceRecord) -> [Sensor] { [] }

    func handle(_ context: HandleContext) throws(ReadFailure) -> any SensorHandle {
        let sensor = context.sensor
        guard sensor.kind == .accelerometer else { return Counter(kind: sensor.kind) }
        return sensor.address.isEmpty
            ? SimulatedMotion()
            : try TracePlayback(path: sensor.address, playsBase: sensor.location == "base")
    }

    /// 0, 1, 2... lux, or 10, 20, 30... degrees. The count goes on from one claim to the next.
    private struct Counter: PolledHandle {
        private static let counts: Locked<[SensorKind: Int]> = Locked([:])

        let kind: SensorKind

        func value() -> Vector {
            Self.counts.withLock { $0[kind, default: 0] += 1 }
            let count = Self.counts.withLock { $0[kind, default: 0] }
            return Vector(scalar: Double(kind == .compass ? count * 10 % 360 : count - 1))
        }
    }
}

extension Sensor {
    package static var simulatedAccelerometer: Sensor { Sensor(simulated: .accelerometer, name: "simulated") }

    /// An accelerometer that plays a trace. The base's is a device of its own, as on a real machine.
    init(playing path: String, inBase: Bool) {
        self.init(simulated: .accelerometer, name: inBase ? "trace-base" : "trace")
        address = path
        guard inBase else { return }
        location = "base"
        device.generation = 1
    }

    /// The test sensors that the environment asks for.
    package static var fakes: [Sensor] {
        [("FAKE_LIGHT_SENSOR", SensorKind.light), ("FAKE_COMPASS", .compass)]
            .filter { variable, _ in Process.environment(variable) != nil }
            .map { _, kind in Sensor(simulated: kind, name: "fake-" + kind.rawValue) }
    }

    private init(simulated kind: SensorKind, name: String) {
        self.init(kind, name: name, sysPath: "", methods: [.simulation], because: "it is not hardware")
        driver = SimulatedDriver().name
        quirks = Quirks(driver: driver, name: name, kind: kind)
        evidence.rank = .requested
        smoothing = .off
        interval = .seconds(1)
    }
}
