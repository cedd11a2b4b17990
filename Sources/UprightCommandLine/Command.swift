/// A program, or one of its commands. Parsing, help, completions and manual pages all follow this definition.
package struct Command: Sendable {
    /// The words that a command takes besides its options. The text is for the help; shells complete FILE.
    package enum Operands: Sendable {
        case none
        case one(String)
        /// The command checks them itself. Shells offer the choices.
        case custom(String, choices: [String] = [])
        /// Like `custom`, with commas between the choices.
        case list(String, of: [String])
    }

    package let name: String
    /// One line, without a full stop.
    package let summary: String
    /// More about it, in lines of under 80 characters.
    package let details: String
    /// Its own options, then `--help` and `--version`.
    package let options: [Option]
    /// Options that cannot be given together.
    package let exclusive: [(Option, Option)]
    package let operands: Operands
    package let subcommands: [Command]
    /// A whole command line.
    let example: String
    /// Does the work, and returns the exit status.
    let run: @Sendable (Arguments) throws(CommandError) -> Int32

    package init(
        name: String, summary: String, details: String = "", options: [Option] = [],
        exclusive: [(Option, Option)] = [], operands: Operands = .none, subcommands: [Command] = [],
        example: String, run: @escaping @Sendable (Arguments) throws(CommandError) -> Int32
    ) {
        self.name = name
        self.summary = summary
        self.details = details
        self.example = example
        self.options = options + [.help, .version]
        self.exclusive = exclusive
        self.operands = operands
        self.subcommands = subcommands
        self.run = run
    }

    /// What the help shows for the operands.
    package var synopsis: String? {
        switch operands {
        case .none: nil
        case .one(let text), .custom(let text, _), .list(let text, _): text
        }
    }

    /// - Parameter invocation: What is typed to run it, such as "uprightctl status".
    func help(invocation: String) -> String {
        let usage = [invocation, subcommands.isEmpty ? nil : "COMMAND", "[OPTION...]", synopsis]
        let flags = options.map { option in
            (option.letter.map { "-\($0), " } ?? "    ") + option.flag
                + (option.valueName.map { " " + $0 } ?? "")
        }
        let paragraphs = [
            "Usage: " + usage.compactMap(\.self).joined(separator: " "), summary + ".", details,
            table("Commands:", subcommands.map(\.name), subcommands.map(\.summary)),
            table("Options:", flags, options.map(\.help)), "Example:\n  " + example,
        ]
        return paragraphs.filter { !$0.isEmpty }.joined(separator: "\n\n")
    }

    private func table(_ heading: String, _ heads: [String], _ texts: [String]) -> String {
        guard let width = heads.map(\.count).max() else { return "" }
        let rows = zip(heads, texts).map {
            "\n  " + $0 + String(repeating: " ", count: width - $0.count + 2) + $1
        }
        return heading + rows.joined()
    }
}
