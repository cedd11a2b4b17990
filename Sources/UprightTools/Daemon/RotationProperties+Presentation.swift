import OrientationCore
import UprightClient
import UprightText

extension RotationProperties {
    var text: String {
        ["interface \(interface.rawValue)", "device " + deviceText, isLocked ? "locked" : nil, limit]
            .compactMap { $0 }.joined(separator: ", ")
    }

    var deviceText: String { device.rawValue + (lastRotation == .unknown ? "" : ", turned \(lastRotation)") }

    /// "only portrait", or nil if every orientation is supported.
    var limit: String? { supported == .all ? nil : "only " + supported.names.alternatives }

    var fields: [String: JSON] {
        [
            "device": JSON(device.rawValue), "interface": JSON(interface.rawValue), "locked": JSON(isLocked),
            "last_rotation": JSON(lastRotation.rawValue), "supported": JSON(supported.names),
        ]
    }
}
