/// Where a device hangs in sysfs.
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

    /// The physical device, if this is the event node of a joystick.
    var joystickParent: String? {
        properties["ID_INPUT_JOYSTICK"] == "1" && sysName.hasPrefix("event") ? hardwarePath : nil
    }

    /// The physical device's name, without the numbers that the kernel assigns anew at each boot.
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
