import OrientationCore
import UprightText

/// One plugging of one device.
package struct DeviceID: Hashable, Sendable {
    /// Empty for the simulated device.
    package let sysPath: String
    /// Tells this device from one that was unplugged from the same path.
    package var plugging: Int = 0
}

/// One kind of measurement that a device offers, as its driver describes it.
package struct Sensor: Equatable, Sendable {
    /// Among sensors of one kind, the first in this order is used.
    package enum Rank: Comparable, Sendable {
        /// Asked for by a flag or the environment.
        case requested
        /// Known to be in the display.
        case preferred
        case ordinary
        case lastResort
    }

    package let kind: SensorKind
    /// The kernel driver's name for it.
    package let name: String
    package var device: DeviceID
    /// Which of Upright's drivers opens it.
    package var driver: String = ""
    /// What that driver opens, if not the device in sysfs.
    package var address: String = ""
    /// Its name in the configuration, the same after a reboot.
    package var id: String
    package var label: String?
    /// "display", "base" or "camera", for an accelerometer.
    package var location: String?
    package var rank: Rank = .ordinary
    /// For an input accelerometer, the physical device, which may turn out to have a joystick too.
    package var inputParent: String?
    /// Whether udev has finished with the device. It is reopened then, as it may lack permissions before.
    package var isSetUp: Bool = false
    /// Faults in its description, such as a malformed matrix.
    package var problems: [String] = []

    /// The ways to read it, in the order in which to try them.
    package var methods: [SensorReport.Method]
    /// Why the first way is first.
    package var methodReason: String

    package var mounting: SensorReport.Mounting?
    package var sensitivity: Sensitivity = .balanced
    package var lightUnit: LightUnit = .lux
    package var smoothing: LightSmoothing = .normal
    package var threshold: Double?
    /// Seconds between samples of light or heading, if not the usual.
    package var interval: Double?

    package init(
        _ kind: SensorKind, name: String, sysPath: String, methods: [SensorReport.Method],
        because reason: String
    ) {
        self.kind = kind
        self.name = name.printable
        self.methods = methods
        methodReason = reason
        id = name.printable
        device = DeviceID(sysPath: sysPath)
    }

    /// How the log names it: "iio:device1 (KIOX000A)".
    package var title: String { device.sysPath.split(separator: "/").last.map { "\($0) (\(name))" } ?? name }
}
