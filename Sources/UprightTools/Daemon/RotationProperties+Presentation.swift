import OrientationCore
import UprightClient
import UprightProtocol
import UprightText

/// The words `normal`, `left-up`, `bottom-up` and `right-up` depend on the panel's shape, so these take it.
extension RotationProperties {
    /// The edge of the panel at which the picture's top lies.
    func screen(on panel: PanelShape?) -> SensorOrientation { interface.edge(on: panel) }

    func text(on panel: PanelShape?) -> String {
        [interface.text(on: panel), "device " + deviceText, isLocked ? "locked" : nil, limit]
            .compactMap { $0 }.joined(separator: ", ")
    }

    var deviceText: String { device.rawValue + (lastRotation == .unknown ? "" : ", turned \(lastRotation)") }

    /// "only portrait", or nil if every orientation is supported.
    var limit: String? { supported == .all ? nil : "only " + supported.names.alternatives }

    func fields(on panel: PanelShape?) -> [String: JSON] {
        [
            "screen": JSON(screen(on: panel).rawValue), "locked": JSON(isLocked),
            "device": JSON(device.rawValue), "interface": JSON(interface.rawValue),
            "last_rotation": JSON(lastRotation.rawValue), "supported": JSON(supported.names),
        ]
    }
}

extension InterfaceOrientation {
    func edge(on panel: PanelShape?) -> SensorOrientation {
        let panel = panel ?? .detect()
        return SensorOrientation.allCases.first { InterfaceOrientation($0, panel: panel) == self } ?? .normal
    }

    /// "left-up (portrait)".
    func text(on panel: PanelShape?) -> String { "\(edge(on: panel).rawValue) (\(rawValue))" }
}
