import OrientationCore
import UprightLinux
import UprightModel

/// Accelerometers and proximity switches behind an event node.
struct EvdevDriver: Driver {
    let name: String = "evdev"
    let subsystem: String? = "input"

    func isOfInterest(sysPath: String) -> Bool { Files.lastName(in: sysPath).hasPrefix("event") }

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
                (sensor.standing.rank, sensor.inputParent) = (.lastResort, device.hardwarePath)
            }
            return sensor
        }
    }

    func open(_ context: SourceContext) throws(ReadFailure) -> any SampleSource {
        do {
            return Source(device: try InputDevice(node: context.sensor.address), kind: context.sensor.kind)
        } catch {
            throw ReadFailure("cannot open \(context.sensor.address)", error)
        }
    }

    private func kinds(of device: DeviceRecord) -> [SensorKind] {
        (device.properties["ID_INPUT_ACCELEROMETER"] == "1" ? [.accelerometer] : [])
            + (device.hasSwitch(.frontProximity) ? [.proximity] : [])
    }

    /// Keeps the node open, because opening it can take a second.
    private struct Source: SampleSource {
        /// Most of these drivers count about 256 to one g.
        private static let unit: Double = 9.80665 / 256

        var device: InputDevice
        let kind: SensorKind
        var last: Vector?
        var waitCondition: WaitCondition?

        mutating func read(into batch: inout [SensorSample]) throws(ReadFailure) {
            do {
                try device.discardEvents()
                let value = try state()
                waitCondition = value == last ? WaitCondition(descriptor: device.file.rawValue) : nil
                batch.append(SensorSample(time: Uptime.now, value: value, origin: .polled))
                last = value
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
