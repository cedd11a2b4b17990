import OrientationCore
import UprightCommandLine

extension SensorKind {
    /// The flag that selects it.
    var option: Option {
        Option(self == .accelerometer ? "accel" : rawValue, help: "Monitor the \(noun)")
    }
}

extension Arguments {
    /// The sensors that flags select, or all if there is no such flag.
    var sensors: [SensorKind] {
        let chosen = SensorKind.proxied.filter { has($0.option) }
        return chosen.isEmpty ? SensorKind.proxied : chosen
    }
}
