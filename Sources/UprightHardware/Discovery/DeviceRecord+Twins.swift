import UprightLinux

extension DeviceRecord {
    /// The devices that are like this one's parent, in all that a sensor's id is made of.
    ///
    /// They stay in sysfs when their driver fails to make a sensor, so they hold a missing twin's place.
    var twinParents: [String] {
        guard let parentPath = Files.ancestors(of: sysPath).dropFirst().first,
            let stem = Self.stem(ofParent: parentPath), let parent = DeviceRecord(sysPath: parentPath)
        else { return [] }
        return DeviceRecord.all(in: [parent.subsystem]) { Self.stem(ofParent: $0) == stem }
            .filter { other in
                let child = DeviceRecord(sysPath: other.sysPath + "/" + sysName, properties: [:])
                return child.stableParentName == stableParentName
                    && other.attribute("modalias") == parent.attribute("modalias")
            }
            .map(\.sysPath)
    }

    /// A name without the number that the kernel assigns, or nil if it has none and so is unique.
    private static func stem(ofParent path: String) -> Substring? {
        let name = Files.lastComponent(of: path)
        // Platform "HID-SENSOR-200073.5.auto", and I2C "7-0015".
        if name.hasSuffix(".auto") { return name.prefix { $0 != "." } }
        return name.first?.isNumber == true && name.utf8.contains(UInt8(ascii: "-"))
            ? name.drop(while: \.isNumber) : nil
    }

    /// Whether it is an I2C chip that neither ACPI nor the device tree describes.
    var isAddedByHand: Bool {
        attribute("../modalias")?.hasPrefix("i2c:") == true
            && !["firmware_node", "of_node"].contains { Files.exists(sysPath + "/../" + $0) }
    }
}
