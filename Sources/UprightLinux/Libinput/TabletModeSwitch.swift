/// An input device whose `SW_TABLET_MODE` libinput obeys, and with it the desktop.
///
/// Finding them does without libudev, which apps would have to link.
package struct TabletModeSwitch: Equatable, Sendable {
    package let name: String
    /// The path of the event node.
    package let node: String

    /// Every such switch of the first seat, Upright's own included.
    package static func all() -> [TabletModeSwitch] {
        let candidates = EventDeviceRecord.all(having: .tabletMode).filter(isPassedOnByUdev)
        guard !candidates.isEmpty else { return [] }
        let quirks = LibinputQuirks.installed()
        return candidates.filter { !quirks.hidesTabletModeSwitch(of: LibinputQuirks.Subject($0)) }
            .map { TabletModeSwitch(name: $0.name, node: $0.node) }
    }

    private static func isPassedOnByUdev(_ device: EventDeviceRecord) -> Bool {
        // libinput takes a type from the event node or from its parent, but the rest from the node alone.
        func has(_ type: String) -> Bool {
            device.properties[type] == "1" || device.parentProperties[type] == "1"
        }
        // libinput's code for touchpads, pens and their pads knows no switches.
        let isPen = has("ID_INPUT_TABLET") && !has("ID_INPUT_TOUCHSCREEN")
        let ignoresSwitches = isPen || has("ID_INPUT_TOUCHPAD") || has("ID_INPUT_TABLET_PAD")
        return has("ID_INPUT") && has("ID_INPUT_SWITCH") && !ignoresSwitches
            && device.properties["LIBINPUT_IGNORE_DEVICE", default: "0"] == "0"
            && device.properties["ID_SEAT", default: "seat0"] == "seat0"
    }
}
