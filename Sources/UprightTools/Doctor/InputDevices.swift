import UprightHardware

/// The input devices by which GNOME and KDE tell a tablet from a laptop when there is no switch.
struct InputDevices: Equatable {
    var hasTouchScreen: Bool = false
    /// The names of the touchpads and mice.
    var pointers: [String] = []
}

extension InputDevices {
    init(seenBy desktop: DesktopFamily) {
        let devices = DeviceRecord.all(in: ["input"]).filter { device in
            let tags = device.properties["TAGS", default: ""].split(separator: ":")
            return device.properties["DEVNAME"]?.hasPrefix("/dev/input/event") == true
                && device.properties["LIBINPUT_IGNORE_DEVICE", default: "0"] == "0"
                && !(desktop == .plasma && tags.contains("kwin-ignore-tablet-mode"))
        }
        hasTouchScreen = devices.contains { $0.properties["ID_INPUT_TOUCHSCREEN"] == "1" }
        pointers = devices.filter { device in
            ["ID_INPUT_TOUCHPAD", "ID_INPUT_MOUSE"].contains { device.properties[$0] == "1" }
        }
        .map { $0.attribute("../name") ?? "unnamed" }
    }
}
