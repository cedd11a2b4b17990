/// Which way up the screen's contents are drawn.
///
/// As in UIKit, the landscape names are the reverse of ``DeviceOrientation``'s: when the device turns
/// one way, its contents turn the other.
public enum InterfaceOrientation: String, CaseIterable, Sendable {
    /// Upright when the device is in ``DeviceOrientation/portrait``.
    case portrait
    /// Upright when the device is in ``DeviceOrientation/portraitUpsideDown``.
    case portraitUpsideDown = "portrait-upside-down"
    /// Upright when the device is in ``DeviceOrientation/landscapeRight``.
    case landscapeLeft = "landscape-left"
    /// Upright when the device is in ``DeviceOrientation/landscapeLeft``.
    case landscapeRight = "landscape-right"

    /// Whether the contents are taller than wide.
    public var isPortrait: Bool { self == .portrait || self == .portraitUpsideDown }

    /// Whether the contents are wider than tall.
    public var isLandscape: Bool { !isPortrait }

    /// The orientation that is upright on a device held this way, or nil if it is flat or unknown.
    public init?(_ device: DeviceOrientation) {
        guard let match = Self.allCases.first(where: { DeviceOrientation($0) == device }) else { return nil }
        self = match
    }
}

extension InterfaceOrientation {
    /// What is upright after each clockwise quarter turn of the device from portrait.
    private static let clockwise: [InterfaceOrientation] = [
        .portrait, .landscapeLeft, .portraitUpsideDown, .landscapeRight,
    ]

    var turnsFromPortrait: Int { Self.clockwise.prefix { $0 != self }.count }

    package init(_ orientation: SensorOrientation, panel: PanelShape) {
        self = Self.clockwise[(orientation.quarterTurns - panel.turnsToPortrait) & 3]
    }
}
