/// A unit that a header can name for the axes. The raw value is the size of gravity in it.
enum AccelerationUnit: Double {
    case g = 1
    case metresPerSecondSquared = 9.81

    /// - Parameter name: The letters and digits of a symbol, in lower case.
    init?(name: String) {
        switch name {
        case "g": self = .g
        case "ms2", "ms²", "mps2", "mss": self = .metresPerSecondSquared
        default: return nil
        }
    }
}
