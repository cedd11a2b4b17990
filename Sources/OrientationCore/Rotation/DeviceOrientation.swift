/// How the device is held, whatever its screen shows.
public enum DeviceOrientation: String, CaseIterable, Sendable {
    /// There is no sensor, or no reading yet.
    case unknown
    /// Upright and tall.
    case portrait
    /// Half a turn from ``portrait``.
    case portraitUpsideDown = "portrait-upside-down"
    /// A quarter turn anticlockwise from ``portrait``.
    case landscapeLeft = "landscape-left"
    /// A quarter turn clockwise from ``portrait``.
    case landscapeRight = "landscape-right"
    /// Lying with the screen up.
    case faceUp = "face-up"
    /// Lying with the screen down.
    case faceDown = "face-down"

    /// Whether the device is upright and tall, either way up.
    public var isPortrait: Bool { self == .portrait || self == .portraitUpsideDown }

    /// Whether the device is upright and wide, either way up.
    public var isLandscape: Bool { self == .landscapeLeft || self == .landscapeRight }

    /// Whether the device is lying on its back or its face.
    public var isFlat: Bool { self == .faceUp || self == .faceDown }

    /// A name to show to people, in English.
    public var displayName: String {
        switch self {
        case .unknown: "Unknown"
        case .portrait: "Portrait"
        case .portraitUpsideDown: "Portrait Upside Down"
        case .landscapeLeft: "Landscape Left"
        case .landscapeRight: "Landscape Right"
        case .faceUp: "Face Up"
        case .faceDown: "Face Down"
        }
    }

    /// The way to hold the device so that this interface orientation is upright.
    public init(_ interface: InterfaceOrientation) {
        switch interface {
        case .portrait: self = .portrait
        case .portraitUpsideDown: self = .portraitUpsideDown
        case .landscapeLeft: self = .landscapeRight
        case .landscapeRight: self = .landscapeLeft
        }
    }
}

extension DeviceOrientation {
    package init(_ orientation: SensorOrientation?, tilt: Tilt?, panel: PanelShape) {
        switch (tilt, orientation) {
        case (.faceUp, _): self = .faceUp
        case (.faceDown, _): self = .faceDown
        case (_, nil): self = .unknown
        case (_, let orientation?): self.init(InterfaceOrientation(orientation, panel: panel))
        }
    }
}
