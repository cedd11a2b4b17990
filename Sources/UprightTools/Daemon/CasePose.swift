import OrientationCore
import UprightClient

/// How the machine's case is held, in plain words. On a panel that is mounted sideways, its edges are not the panel's.
enum CasePose: Equatable, CustomStringConvertible {
    case edgeUp(SensorOrientation)
    case faceUp
    case faceDown

    static let upright: CasePose = .edgeUp(.normal)

    /// - Parameter upright: The edge of the panel that is up when the case is upright.
    init(panelEdge: SensorOrientation, upright: SensorOrientation) {
        let turns = (panelEdge.quarterTurns - upright.quarterTurns + 4) % 4
        self = .edgeUp(SensorOrientation.allCases.first { $0.quarterTurns == turns } ?? .normal)
    }

    var description: String {
        switch self {
        case .edgeUp(.normal): "upright"
        case .edgeUp(.leftUp): "held left edge up"
        case .edgeUp(.bottomUp): "upside down"
        case .edgeUp(.rightUp): "held right edge up"
        case .faceUp: "lying face up"
        case .faceDown: "lying face down"
        }
    }
}

extension RotationProperties {
    /// The edge of the panel that the sensor finds up, whatever the lock says. Nil while it is flat or unknown.
    func deviceEdge(on panel: PanelShape?) -> SensorOrientation? {
        InterfaceOrientation(device)?.edge(on: panel)
    }

    func devicePose(on panel: PanelShape?, upright: SensorOrientation) -> CasePose? {
        if device == .faceUp { return .faceUp }
        if device == .faceDown { return .faceDown }
        return deviceEdge(on: panel).map { CasePose(panelEdge: $0, upright: upright) }
    }
}
