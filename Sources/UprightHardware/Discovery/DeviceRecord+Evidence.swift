import OrientationCore
import UprightLinux
import UprightModel

extension Sensor {
    /// Looks for signs that it belongs to an accessory, or that the owner has hidden it.
    mutating func readEvidence(from device: DeviceRecord) {
        let words = (device.properties["IIO_SENSOR_PROXY_TYPE"] ?? "").split(whereSeparator: \.isWhitespace)
        evidence.isUnlisted = !words.contains { $0.hasSuffix("-" + kind.typeWord) }
        // Upright's rules set both properties, so a later rule has cleared the first.
        if words.isEmpty, device.properties["UPRIGHT_SENSOR"] == "1" {
            evidence.isHidden = true
            evidence.reasonToIgnore = "a udev rule hides it, by clearing IIO_SENSOR_PROXY_TYPE"
        }
        evidence.isAddedByHand = device.isAddedByHand
        // A hwdb entry or a rule that places it in the display settles the matter.
        guard device.properties["ACCEL_LOCATION"] == nil else { return }

        // Firmware can call an inner port removable, and a built-in camera can have a light sensor. So one
        // sign lowers its rank, and it takes two to rule it out.
        let ancestors = Files.ancestors(of: device.sysPath)
        let ports = ancestors.compactMap { try? Files.attribute($0 + "/removable") }
        let isRemovable = ports.contains("removable") || ancestors.contains { $0.hasSuffix("/bluetooth") }
        let usbDevice = ancestors.first { Files.exists($0 + "/idVendor") }
        var signs = isRemovable ? ["is on a removable port"] : []
        if let usbDevice, let function = Self.otherFunction(ofUSBDevice: usbDevice) {
            signs.append("is part of a \(function)")
        }
        if kind == .accelerometer, isRemovable || usbDevice != nil, device.lacksAccelerometerProperty {
            signs.append("is an input device that the kernel does not call an accelerometer")
        }
        evidence.externalDeviceReason = signs.first
        if signs.count > 1 { evidence.reasonToIgnore = "it " + signs.joined(separator: " and ") }
    }

    /// What else a USB device is, if that is nothing a sensor hub would be.
    private static func otherFunction(ofUSBDevice path: String) -> String? {
        let interfaces = Files.names(in: path).map { path + "/" + $0 }
        let classes = interfaces.compactMap { try? Files.attribute($0 + "/bInterfaceClass") }
        return classes.contains("0e")
            ? "camera or monitor" : classes.contains("01") ? "monitor or headset" : nil
    }
}

extension DeviceRecord {
    /// udev takes any three axes without a button for an accelerometer. The kernel's own word is a property bit.
    fileprivate var lacksAccelerometerProperty: Bool {
        let inputPropAccelerometer: UInt64 = 1 << 6
        guard subsystem == "input", let text = attribute("../properties") else { return false }
        return (UInt64(text, radix: 16) ?? 0) & inputPropAccelerometer == 0
    }
}
