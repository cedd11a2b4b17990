import UprightModel

/// Follows the lid's switch while that is wanted. Without logind the lid counts as open.
///
/// It asks again and again, because logind 252 does not signal a change of `LidClosed`.
struct LidWatch: Sendable {
    private static let interval: Duration = .seconds(1)

    /// Nil until the first answer.
    private(set) var isClosed: Bool?
    private var isAsking: Bool = false
    private var due: Instant = .distantPast

    var isWanted: Bool = false {
        didSet {
            guard !isWanted else { return }
            isClosed = nil
            due = .distantPast
        }
    }

    var nextQuestion: Instant { isWanted && !isAsking ? due : .never }

    /// Returns whether to ask now.
    mutating func takeQuestion(at now: Instant) -> Bool {
        guard now >= nextQuestion else { return false }
        isAsking = true
        return true
    }

    mutating func askSoon() { due = .distantPast }

    mutating func note(_ answer: Bool?, at now: Instant) {
        isAsking = false
        guard isWanted else { return }
        isClosed = answer ?? isClosed ?? false
        due = now + Self.interval
    }
}
