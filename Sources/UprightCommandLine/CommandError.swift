import UprightText

/// Why a command did not do its work.
package enum CommandError: Error, Equatable, CustomStringConvertible {
    /// Exit status 2.
    case usage(UsageError)
    /// Exit status 1. The text names the cause and the way on.
    case failed(String)

    package var description: String {
        switch self {
        case .usage(let error): error.description
        case .failed(let message): message
        }
    }
}

/// A command line that cannot be understood.
package struct UsageError: Error, Equatable, CustomStringConvertible {
    package let description: String

    package init(_ description: String) {
        self.description = description
    }

    /// An unknown word, with the valid one that it resembles.
    package init(unknown noun: String, _ word: String, among valid: [String]) {
        let hint = Spelling.suggestion(for: word, among: valid).map { " Did you mean \($0)?" } ?? ""
        description = "unknown \(noun) \(word.quoted).\(hint)"
    }

    /// An unknown word from a short list, which the message spells out.
    package init(unknown noun: String, _ word: String, choices: [String]) {
        self.init("\(UsageError(unknown: noun, word, among: choices)) Choose from \(choices.alternatives).")
    }
}
