import UprightHardware
import UprightLinux

/// A touch screen or a pen, as udev knows it.
struct TouchDevice: Equatable {
    var name: String
    var node: String
    /// Whether it points at the spot that it touches, which a drawing tablet on the desk does not.
    var isDirect: Bool
    var isExternal: Bool
    var isPen: Bool = false
    /// What udev gives libinput as its calibration.
    var calibration: TouchMatrix = .identity

    static func all() -> [TouchDevice] {
        DeviceRecord.all(in: ["input"]).compactMap(TouchDevice.init)
    }

    /// Whether it is part of this display, and not of another.
    func lies(on display: Display, among displays: [Display]) -> Bool {
        // Firmware often calls an inner port removable, so that counts only when there is a choice.
        let hasChoice = displays.count > 1 && displays.contains(where: \.isBuiltIn)
        return isDirect && (!hasChoice || isExternal != display.isBuiltIn)
    }
}

extension TouchDevice {
    init?(_ device: DeviceRecord) {
        func has(_ property: String) -> Bool { device.properties[property] == "1" }
        let isPen = has("ID_INPUT_TABLET") && !has("ID_INPUT_TABLET_PAD")
        guard isPen || has("ID_INPUT_TOUCHSCREEN"), device.sysName.hasPrefix("event"), let node = device.node
        else { return nil }
        let inputPropDirect: UInt64 = 1 << 1
        let properties = device.attribute("../properties").flatMap { UInt64($0, radix: 16) } ?? 0
        let ancestors = Files.ancestors(of: device.sysPath)
        let rows = device.properties["LIBINPUT_CALIBRATION_MATRIX", default: ""].split(separator: " ")
        self.init(
            name: device.attribute("../name") ?? "", node: node,
            isDirect: !isPen || properties & inputPropDirect != 0,
            isExternal: device.properties["ID_BUS"] == "bluetooth"
                || ancestors.contains { (try? Files.attribute($0 + "/removable")) == "removable" },
            isPen: isPen, calibration: TouchMatrix(rows.compactMap { Double($0) } + [0, 0, 1]) ?? .identity)
    }
}
