import UprightCommandLine
import UprightProtocol
import UprightText

/// Why a command did not do its work.
enum CommandError: Error, Equatable, CustomStringConvertible {
    /// Exit status 2.
    case usage(UsageError)
    /// Exit status 1. The text names the cause and the way on.
    case failed(String)

    var description: String {
        switch self {
        case .usage(let error): error.description
        case .failed(let message): message
        }
    }
}

/// One command: its syntax, its help and its work.
struct Command: Sendable {
    /// The words that a command takes besides its options.
    enum Operands: Sendable {
        case none
        /// Exactly one, by the name that the help gives it.
        case one(String)
        /// The command checks them itself. The text is for the help.
        case custom(String)
    }

    let name: String
    /// One line, without a full stop.
    let summary: String
    /// More about it, in lines of under 80 characters.
    var details: String = ""
    var options: [Option] = []
    var operands: Operands = .none
    /// A whole command line.
    let example: String
    /// Does the work, and returns the exit status.
    let run: @Sendable (Arguments) throws(CommandError) -> Int32

    /// - Parameter invocation: What is typed to run it, such as "uprightctl status".
    func help(invocation: String) -> String {
        let synopsis =
            switch operands {
            case .none: ""
            case .one(let text), .custom(let text): " " + text
            }
        let paragraphs = [
            "Usage: \(invocation) [OPTION...]\(synopsis)", summary + ".", details,
            "Options:\n" + Option.table(allOptions), "Example:\n  " + example,
        ]
        return paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    /// Runs it, reports any error, and returns the exit status.
    func execute(_ words: some Sequence<String>, invocation: String) -> Int32 {
        let program = invocation.prefix { $0 != " " }
        do {
            let arguments = try parse(words)
            if arguments.has(.help) {
                Output.line(help(invocation: invocation))
            } else if arguments.has(.version) {
                Output.line("\(program) \(uprightVersion)")
            } else {
                try checkOperands(arguments)
                return try run(arguments)
            }
            return 0
        } catch {
            return error.report(invocation: invocation)
        }
    }

    private var allOptions: [Option] { options + [.help, .version] }

    private func parse(_ words: some Sequence<String>) throws(CommandError) -> Arguments {
        do {
            return try Arguments(words, options: allOptions)
        } catch {
            throw .usage(error)
        }
    }

    private func checkOperands(_ arguments: Arguments) throws(CommandError) {
        var given = ArraySlice(arguments.operands + arguments.trailing)
        switch operands {
        case .custom: return
        case .none: break
        case .one(let operand):
            guard given.popFirst()?.isEmpty == false else {
                throw .usage(UsageError("\(operand) is missing, as in: \(example)"))
            }
        }
        guard let extra = given.first else { return }
        let flag = Spelling.suggestion(for: extra, among: allOptions.map(\.name))
        throw .usage(UsageError("unexpected \(extra.quoted).\(flag.map { " Did you mean --\($0)?" } ?? "")"))
    }
}

extension CommandError {
    /// Writes the message to standard error, and returns the exit status.
    func report(invocation: String) -> Int32 {
        Output.note("\(invocation): \(self)")
        guard case .usage = self else { return 1 }
        Output.note("Try '\(invocation) --help'.")
        return 2
    }
}

extension Arguments {
    /// The operand of a command that takes exactly one.
    var operand: String { (operands + trailing).first ?? "" }
}

extension Option {
    static let json: Option = Option("json", help: "Write JSON, for scripts")
    static let session: Option = Option("session", help: "Talk to a daemon on the session bus")
}

extension UsageError {
    /// An unknown word from a short list, which the message spells out.
    init(unknown noun: String, _ word: String, choices: [String]) {
        self.init("\(UsageError(unknown: noun, word, among: choices)) Choose from \(choices.alternatives).")
    }
}
