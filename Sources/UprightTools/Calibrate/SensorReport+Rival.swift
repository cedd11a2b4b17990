import OrientationCore
import UprightText

extension SensorReport {
    /// Whether it has as good a claim to be the display's accelerometer as the one in use.
    var rivalsDisplayAccelerometer: Bool { kind == .accelerometer && role == .spare }

    var howToChoose: String {
        "To use \(title), set Sensor=\(id.printable) under [Accelerometer] in the configuration, and run "
            + "'sudo systemctl reload upright'."
    }
}
