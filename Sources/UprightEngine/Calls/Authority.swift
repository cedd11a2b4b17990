import UprightDBus
import UprightProtocol
import UprightSettings

/// Keeps the questions to polkit. The calls of one client that need the same action share one.
struct Authority: Sendable {
    /// The bus lets a connection wait for 128 replies. The rest are left for other calls.
    private static let questionsAtOnce: Int = 96
    /// Password prompts can stay open for minutes, and must not crowd out claims.
    private static let promptsAtOnce: Int = 8

    private struct Asking {
        var prompts: Bool
        var isRetry: Bool = false
    }

    private let trustsEveryone: Bool
    private var queue: [(question: Question, asking: Asking)] = []
    private var open: [Question: Asking] = [:]

    init(trustsEveryone: Bool) {
        self.trustsEveryone = trustsEveryone
    }

    func needsPolkit(under settings: Settings) -> Bool { !trustsEveryone && settings.requiresPolkit }

    /// Whether anyone may claim and rotate, and only root may see raw motion.
    func isKiosk(under settings: Settings) -> Bool { !trustsEveryone && !settings.requiresPolkit }

    mutating func enqueue(_ question: Question, prompts: Bool) {
        guard open[question] == nil, !queue.contains(where: { $0.question == question }) else { return }
        queue.append((question, Asking(prompts: prompts)))
    }

    /// The questions that can be put now.
    mutating func takeQuestions() -> [Effect] {
        var effects: [Effect] = []
        while !queue.isEmpty, open.count < Self.questionsAtOnce {
            var (question, asking) = queue.removeFirst()
            asking.prompts = asking.prompts && open.values.count(where: \.prompts) < Self.promptsAtOnce
            open[question] = asking
            effects.append(.askPolkit(question, prompts: asking.prompts))
        }
        return effects
    }

    /// Returns whether the verdict stands. A dropped question is put once more, since some desktops never repeat
    /// a refused claim.
    mutating func close(_ question: Question, with verdict: Verdict) -> Bool {
        guard let asking = open.removeValue(forKey: question) else { return false }
        guard case .dropped = verdict, !asking.isRetry else { return true }
        queue.insert((question, Asking(prompts: asking.prompts, isRetry: true)), at: 0)
        return false
    }

    mutating func forget(_ client: String) {
        queue.removeAll { $0.question.client == client }
    }
}

extension Verdict {
    /// The error for the calls that asked, unless they may go on.
    func refusal(of action: PolkitAction) -> BusError? {
        switch self {
        case .allowed:
            nil
        case .refused:
            BusError(
                .accessDenied, "Polkit does not allow \(action.rawValue). It needs an active local session.")
        case .dropped(let cause), .unavailable(let cause):
            BusError(.accessDenied, "Polkit could not be asked about \(action.rawValue): \(cause)")
        }
    }
}
