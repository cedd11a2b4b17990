import UprightHardware
import UprightProtocol

/// A tablet-mode switch that the machine has of its own.
package enum FirmwareSwitch {
    /// The event nodes of every tablet-mode switch that libinput sees, ours included.
    package static func visibleSwitches() -> [(name: String, node: String?)] {
        DeviceRecord.all(in: ["input"]).filter { device in
            device.sysName.hasPrefix("event") && device.hasSwitch(.tabletMode)
                && device.properties["ID_INPUT_SWITCH"] != "0"
                && device.properties["LIBINPUT_IGNORE_DEVICE", default: "0"] == "0"
        }
        .map { ($0.attribute("../name") ?? $0.sysName, $0.node) }
    }

    /// The name of one, if there is any. libinput obeys only the first switch, so ours cannot serve beside it.
    package static func name() -> String? {
        visibleSwitches().map(\.name).first { $0 != Hinge.switchName }
    }
}
