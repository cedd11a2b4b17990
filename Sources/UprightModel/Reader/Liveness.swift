/// Knows whether a sensor with a silent buffer is still there.
///
/// A hub at rest is silent, and only its raw files show that it lives. Files that have never answered, or that fail
/// while scans come, are no witness, so their failing says nothing.
enum Liveness: Equatable, Sendable {
    /// Nothing but a scan can tell.
    case unwitnessed
    case answering
    /// One check has failed, which can happen by chance.
    case missedCheck
    /// Neither the buffer nor the raw files give anything.
    case dead

    mutating func noteAnswer() { self = .answering }

    mutating func noteScan() {
        if self != .answering { self = .unwitnessed }
    }

    mutating func noteFailedCheck() {
        self =
            switch self {
            case .unwitnessed: .unwitnessed
            case .answering: .missedCheck
            case .missedCheck, .dead: .dead
            }
    }
}
