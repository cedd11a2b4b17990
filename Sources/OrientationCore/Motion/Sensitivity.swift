/// The trade between following a turn soon and never turning unasked.
public enum Sensitivity: String, CaseIterable, Sendable {
    /// Turns soonest, and is the easiest to fool.
    case quick
    /// The default.
    case balanced
    /// Waits until a turn is beyond doubt.
    case steady
}
