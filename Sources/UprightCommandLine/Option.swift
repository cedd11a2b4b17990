/// One flag of a command line.
package struct Option: Hashable, Sendable {
    /// The long name, without its dashes.
    package let name: String
    package let letter: Character?
    /// What the help calls the flag's value, or nil if it takes none.
    package let valueName: String?
    package let help: String

    package init(_ name: String, letter: Character? = nil, value: String? = nil, help: String) {
        self.name = name
        self.letter = letter
        self.valueName = value
        self.help = help
    }

    package static let help: Option = Option("help", letter: "h", help: "Show this help")
    package static let version: Option = Option("version", help: "Show the version")

    /// The lines of `--help` that list these options, in two columns.
    package static func table(_ options: [Option]) -> String {
        let heads = options.map { option in
            (option.letter.map { "-\($0), " } ?? "    ") + "--" + option.name
                + (option.valueName.map { " " + $0 } ?? "")
        }
        let width = heads.map(\.count).max() ?? 0
        return zip(heads, options)
            .map { "  " + $0 + String(repeating: " ", count: width - $0.count + 2) + $1.help }
            .joined(separator: "\n")
    }
}
