import OrientationCore
import UprightText

/// A device, from being plugged in until it is unplugged.
package struct DeviceID: Hashable, Sendable {
    /// Empty for the simulated device.
    package let sysPath: String
    /// Tells this device from one that was unplugged from the same path.
    package var generation: Int = 0
}

/// One sensor of one device.
package struct SensorKey: Hashable, Sendable {
    package let device: DeviceID
    package let kind: SensorKind

    package init(device: DeviceID, kind: SensorKind) {
        self.device = device
        self.kind = kind
    }
}

/// One kind of measurement that a device offers, as its driver describes it.
package struct Sensor: Equatable, Sendable {
    package let kind: SensorKind
    /// The kernel driver's name for it.
    package let name: String
    package var device: DeviceID
    /// Which of Upright's drivers opens it.
    package var driver: String = ""
    package var quirks: Quirks = []
    /// What that driver opens, if not the device in sysfs.
    package var address: String = ""
    /// Its name in the configuration, the same after a reboot.
    package var id: String
    package var label: String?
    /// "display", "base" or "camera", for an accelerometer.
    package var location: String?
    package var evidence: Evidence = Evidence()
    /// For an input accelerometer, the physical device, which may turn out to have a joystick too.
    package var inputParent: String?
    /// The paths of the devices that have or had a twin of it, which may now be missing.
    package var twinParents: [String] = []
    /// Whether udev has finished with the device. It is reopened then, as it may lack permissions before.
    package var isSetUp: Bool = false
    /// Faults in its description, such as a malformed matrix.
    package var problems: [String] = []

    /// The ways to read it, in the order in which to try them.
    package var methods: [SensorReport.Method]
    /// Why the first way is first.
    package var methodReason: String

    package var mounting: SensorReport.Mounting?
    /// As the kernel gives it, if it does.
    package var kernelMatrix: MountMatrix?
    /// For a convertible's trace, the m/s² in one of its units.
    package var traceScale: Double = 1
    package var sensitivity: Sensitivity = .balanced
    package var lightUnit: LightUnit = .lux
    package var smoothing: LightSmoothing = .normal
    package var threshold: Double?
    /// The degrees in one unit of a compass's samples, or nil if neither the kernel nor the device says.
    package var degreesPerUnit: Double? = 1
    /// The time between samples of light or heading, if not the usual.
    package var interval: Duration?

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

    package var key: SensorKey { SensorKey(device: device, kind: kind) }

    /// How the log names it: "iio:device1 (KIOX000A)".
    package var title: String { device.sysPath.split(separator: "/").last.map { "\($0) (\(name))" } ?? name }
}
