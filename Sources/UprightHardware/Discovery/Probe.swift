import OrientationCore
import UprightLinux
import UprightText

/// Recognises sensors by their attributes. It reads no sample, but it reads sysfs, so it may block.
enum Probe {
    static let subsystems: [String] = ["iio", "input", "platform"]

    /// A first look, by path alone, that spares the records of most devices.
    static func isOfInterest(sysPath: String) -> Bool {
        let name = Files.lastName(in: sysPath)
        return name.hasPrefix("iio:device") || name.hasPrefix("event") || Files.exists(sysPath + "/light")
    }

    /// Whether udev's record leaves it open that the device is a sensor.
    static func isCandidate(_ device: DeviceRecord) -> Bool {
        switch device.subsystem {
        case "iio": device.sysName.hasPrefix("iio:device")
        case "input":
            device.sysName.hasPrefix("event")
                && (isInputAccelerometer(device) || device.hasSwitch(.frontProximity))
        default: device.hasAttribute("light")
        }
    }

    static func sensors(of device: DeviceRecord) -> [Sensor] {
        switch device.subsystem {
        case "iio": iioSensors(of: device)
        case "input": inputSensors(of: device)
        default:
            [
                Sensor(
                    .light, name: "applesmc", device: device,
                    access: .appleSMC(path: device.sysPath + "/light"))
            ]
        }
    }

    private static func iioSensors(of device: DeviceRecord) -> [Sensor] {
        let name = device.attribute("name") ?? "unnamed"
        let label = device.attribute("label")
        return IIOLayout.all(of: device).map { kind, layout in
            var sensor = Sensor(kind, name: name, device: device, access: .iio(layout))
            sensor.label = label
            // A sensor hub or an embedded controller can have two of one name.
            if let label { sensor.report.id = label.printable + ":" + sensor.report.id }
            switch kind {
            case .accelerometer: sensor.readPlacement(from: device)
            case .proximity: sensor.readThreshold(from: device)
            case .light where layout.polled.first?.name == "intensity_clear": sensor.rank = .lastResort
            case .light, .compass: break
            }
            return sensor
        }
    }

    private static func inputSensors(of device: DeviceRecord) -> [Sensor] {
        let node = device.node ?? "/dev/input/" + device.sysName
        let name = device.attribute("../name") ?? "input"
        var sensors: [Sensor] = []
        if isInputAccelerometer(device) {
            var sensor = Sensor(.accelerometer, name: name, device: device, access: .inputAxes(node: node))
            sensor.rank = .lastResort
            sensor.readPlacement(from: device)
            sensors.append(sensor)
        }
        if device.hasSwitch(.frontProximity) {
            var sensor = Sensor(.proximity, name: name, device: device, access: .inputSwitch(node: node))
            sensor.threshold = 1
            sensors.append(sensor)
        }
        return sensors
    }

    private static func isInputAccelerometer(_ device: DeviceRecord) -> Bool {
        device.properties["ID_INPUT_ACCELEROMETER"] == "1"
    }
}

extension Sensor {
    fileprivate mutating func readThreshold(from device: DeviceRecord) {
        let sources = [
            ("PROXIMITY_NEAR_LEVEL", device.properties["PROXIMITY_NEAR_LEVEL"]),
            ("in_proximity_nearlevel", device.attribute("in_proximity_nearlevel")),
            ("in_proximity0_nearlevel", device.attribute("in_proximity0_nearlevel")),
        ]
        for case (let name, let text?) in sources where threshold == nil {
            guard let level = Double(decimal: text), level >= 0 else {
                report.problems.append("ignoring \(name) \(text.quoted): it is not a number from 0 up.")
                continue
            }
            if level > 0 { threshold = level }
        }
    }
}
