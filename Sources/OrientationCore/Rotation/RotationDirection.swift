/// Which way the device was turned, as its holder sees it.
public enum RotationDirection: String, CaseIterable, Sendable {
    /// A half turn, a change from or to lying flat or unknown, or no change yet.
    case unknown
    /// A quarter turn with the top edge moving right.
    case clockwise
    /// A quarter turn with the top edge moving left.
    case anticlockwise

    /// The direction of the turn between two ways of holding the device.
    public init(from old: DeviceOrientation, to new: DeviceOrientation) {
        guard let old = InterfaceOrientation(old), let new = InterfaceOrientation(new) else {
            self = .unknown
            return
        }
        switch (new.turnsFromPortrait - old.turnsFromPortrait) & 3 {
        case 1: self = .clockwise
        case 3: self = .anticlockwise
        default: self = .unknown
        }
    }
}
