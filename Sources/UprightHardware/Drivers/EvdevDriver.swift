import OrientationCore
import UprightLinux
import UprightModel

/// Accelerometers and proximity switches behind an event node.
struct EvdevDriver: Driver {
    let name: String = "evdev"
    let subsystem: String? = "input"

    func isOfInterest(sysPath: String) -> Bool { Files.lastComponent(of: sysPath).hasPrefix("event") }

    func recognizes(_ device: DeviceRecord) -> Bool { !kinds(of: device).isEmpty }

    func sensors(of device: DeviceRecord) -> [Sensor] {
        kinds(of: device).map { kind in
            var sensor = Sensor(
                kind, name: device.attribute("../name") ?? "input", sysPath: device.sysPath,
                methods: [.events],
                because: "it is an input device")
            sensor.address = device.node ?? "/dev/input/" + device.sysName
            if kind == .proximity {
                sensor.threshold = 1
            } else {
                sensor.evidence.rank = .lastResort
                sensor.inputParent = device.hardwarePath
            }
            return sensor
        }
    }

    func handle(_ context: HandleContext) throws(ReadFailure) -> any SensorHandle {
        do {
            return Handle(device: try InputDevice(node: context.sensor.address), kind: context.sensor.kind)
        } catch {
            throw ReadFailure("cannot open \(context.sensor.address)", error)
        }
    }

    private func kinds(of device: DeviceRecord) -> [SensorKind] {
        (device.properties["ID_INPUT_ACCELEROMETER"] == "1" ? [.accelerometer] : [])
            + (device.hasSwitch(.frontProximity) ? [.proximity] : [])
    }

    /// Keeps the node open, because opening it can take a second.
    private struct Handle: SensorHandle {
        /// Most of these drivers count about 256 to one g.
        private static let unit: Double = 9.80665 / 256

        var device: InputDevice
        let kind: SensorKind

        var descriptor: Int32? { device.file.rawValue }

        func open(_ method: SensorReport.Method) -> Access { .notifying }

        mutating func poll(channel: Int?) throws(ReadFailure) -> Vector {
            do {
                try device.discardEvents()
                return try state()
            } catch {
                throw ReadFailure("cannot read the input device", error)
            }
        }

        private func state() throws(Errno) -> Vector {
            guard kind == .accelerometer else {
                return Vector(scalar: try device.isOn(.frontProximity) ? 1 : 0)
            }
            return try Vector(count: 3) { axis throws(Errno) in
                Double(try device.position(ofAxis: axis)) * Self.unit
            }
        }
    }
}
