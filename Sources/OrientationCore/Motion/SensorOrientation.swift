/// Which edge of the panel is uppermost. The raw values are those of `net.hadess.SensorProxy`.
public enum SensorOrientation: String, CaseIterable, Sendable {
    /// The top edge is up.
    case normal
    /// The left edge is up: a quarter turn clockwise from ``normal``.
    case leftUp = "left-up"
    /// The bottom edge is up.
    case bottomUp = "bottom-up"
    /// The right edge is up: a quarter turn anticlockwise from ``normal``.
    case rightUp = "right-up"
}

extension SensorOrientation {
    /// Clockwise quarter turns from ``normal``, 0 to 3.
    package var quarterTurns: Int {
        switch self {
        case .normal: 0
        case .leftUp: 1
        case .bottomUp: 2
        case .rightUp: 3
        }
    }

    package init(quarterTurns: Int) {
        switch quarterTurns & 3 {
        case 0: self = .normal
        case 1: self = .leftUp
        case 2: self = .bottomUp
        default: self = .rightUp
        }
    }
}
