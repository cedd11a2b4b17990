import OrientationCore
import UprightLinux
import UprightTraces

/// Sensors that are not hardware.
extension Sensor {
    package static var simulatedAccelerometer: Sensor {
        Sensor(requested: .accelerometer, name: "simulated", access: .simulatedMotion)
    }

    /// An accelerometer that plays a trace. The file is checked now, so that a fault shows at start-up.
    package static func playing(traceAt path: String) throws(TraceError) -> Sensor {
        let reader = try TraceReader(path: path)
        while try reader.next() != nil {}
        return Sensor(requested: .accelerometer, name: "trace", access: .trace(path: path))
    }

    /// The test sensors that the environment asks for.
    package static var fakes: [Sensor] {
        [("FAKE_LIGHT_SENSOR", SensorKind.light), ("FAKE_COMPASS", .compass)]
            .filter { variable, _ in Process.environment(variable) != nil }
            .map { _, kind in Sensor(requested: kind, name: "fake-" + kind.rawValue, access: .counter) }
    }

    private init(requested kind: SensorKind, name: String, access: Access) {
        self.init(kind, name: name, device: nil, access: access)
        rank = .requested
        smoothing = .off
    }
}
