/// How far the screen leans. The raw values are those of `net.hadess.SensorProxy`.
public enum Tilt: String, CaseIterable, Sendable {
    /// Within 20° of lying on its back.
    case faceUp = "face-up"
    /// Leaning back.
    case tiltedUp = "tilted-up"
    /// Within 20° of upright.
    case vertical
    /// Leaning forward.
    case tiltedDown = "tilted-down"
    /// Within 20° of lying on its face.
    case faceDown = "face-down"
}
