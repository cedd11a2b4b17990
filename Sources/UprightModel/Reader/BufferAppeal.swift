import OrientationCore

/// Gives a hub's buffer a second chance if the raw files that condemned it never change again.
///
/// At rest, a buffer that has missed a turn and raw files that have gone stale in one look alike.
enum BufferAppeal: Sendable {
    /// The buffer has not been given up.
    case unneeded
    /// The raw files have given only this value since then.
    case pending(Vector, until: Instant)
    /// They have changed, or the buffer has had its chance.
    case closed

    private static let wait: Duration = .seconds(60)

    /// Takes a value that was polled in place of the buffer, and returns whether to go back to that.
    mutating func succeeds(with value: Vector, at now: Instant) -> Bool {
        switch self {
        case .unneeded:
            self = .pending(value, until: now + Self.wait)
        case .pending(let first, let deadline) where value != first || now >= deadline:
            self = .closed
            return value == first
        case .pending, .closed:
            break
        }
        return false
    }
}
