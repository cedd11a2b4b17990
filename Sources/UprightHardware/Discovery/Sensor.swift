import OrientationCore
import UprightText

/// One kind of measurement from one device, with all that a worker needs to read it.
package struct Sensor: Equatable, Sendable {
    /// The kinds of source. `SensorWorker` opens each.
    enum Access: Equatable, Sendable {
        case iio(IIOLayout)
        case inputAxes(node: String)
        case inputSwitch(node: String)
        case appleSMC(path: String)
        case simulatedMotion
        case trace(path: String)
        case counter
    }

    /// Among sensors of one kind, the first in this order is used.
    enum Rank: Comparable, Sendable {
        /// Asked for by a flag or the environment.
        case requested
        /// Known to be in the display.
        case preferred
        case ordinary
        case lastResort
    }

    package var report: SensorReport
    var access: Access
    var rank: Rank = .ordinary
    var label: String?
    var threshold: Double?
    var sensitivity: Sensitivity = .balanced
    var smoothing: LightSmoothing = .normal
    /// Tells this device from one that was unplugged from the same path.
    var plugging: Int = 0
    /// Whether udev has finished with the device. Its worker restarts then, as it may lack permissions before.
    private let isSetUp: Bool

    init(_ kind: SensorKind, name: String, device: DeviceRecord?, access: Access) {
        let id = device?.stableParentName.map { name + "@" + $0 } ?? name
        report = SensorReport(
            kind: kind, id: id.printable, name: name.printable, sysPath: device?.sysPath ?? "")
        self.access = access
        isSetUp = device?.properties["USEC_INITIALIZED"] != nil
        (report.method, report.methodReason) = access.firstMethod
    }

    package var kind: SensorKind { report.kind }

    package var lightUnit: LightUnit {
        if case .appleSMC = access { .vendor } else { .lux }
    }

    /// How the log names it: "iio:device1 (KIOX000A)".
    package var title: String {
        report.sysPath.split(separator: "/").last.map { "\($0) (\(report.name))" } ?? report.name
    }

    /// Whether both are the same hardware, however each is set up.
    package func isSameDevice(as other: Sensor) -> Bool {
        report.sysPath == other.report.sysPath && plugging == other.plugging
    }
}

extension Sensor.Access {
    /// How reading will start, and why.
    var firstMethod: (SensorReport.Method, String) {
        switch self {
        case .iio(let layout): (layout.ways.first ?? .polling, layout.reason)
        case .inputAxes, .inputSwitch: (.events, "it is an input device")
        case .appleSMC: (.polling, "the SMC has no other way")
        case .simulatedMotion, .trace, .counter: (.simulation, "it is not hardware")
        }
    }
}

extension DeviceRecord {
    /// The path of the physical device that an input or IIO device belongs to, unless it is virtual.
    var hardwarePath: String? {
        var parts = sysPath.split(separator: "/").dropLast()
        while let last = parts.last, last.hasPrefix("input") || last.hasPrefix("HID-SENSOR") {
            parts.removeLast()
        }
        let isReal = parts.count > 2 && parts.last != "virtual" && parts.last != "platform"
        return isReal ? "/" + parts.joined(separator: "/") : nil
    }

    /// The physical device's name, without the numbers that the kernel deals out anew at each boot.
    var stableParentName: String? {
        guard var name = hardwarePath?.split(separator: "/").last else { return nil }
        if name.hasSuffix(".auto") { name.removeLast(5) }
        // HID "0018:1AB0:0001.0003", platform "cros-ec-accel.11.auto"
        if name.count(where: { $0 == ":" }) == 2 || sysPath.split(separator: "/").contains(name + ".auto") {
            return String(name.prefix { $0 != "." })
        }
        // I2C "7-0015": the bus's number and the chip's address
        let halves = name.split(separator: "-")
        return halves.count == 2 && halves[0].allSatisfy(\.isNumber) ? "i2c-" + halves[1] : String(name)
    }
}
