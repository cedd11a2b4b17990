/// One flag of a command line.
package struct Option: Hashable, Sendable {
    /// The long name, without its dashes.
    package let name: String
    package let letter: Character?
    /// What the help calls the flag's value, or nil if it takes none. Shells complete FILE, DIR and COMMAND.
    package let valueName: String?
    /// The only values that it takes, in lower case. Empty if it takes any.
    package let choices: [String]
    package let help: String

    package init(
        _ name: String, letter: Character? = nil, value: String? = nil, choices: [String] = [], help: String
    ) {
        self.name = name
        self.letter = letter
        self.valueName = value
        self.choices = choices
        self.help = help
    }

    package static let help: Option = Option("help", letter: "h", help: "Show this help")
    package static let version: Option = Option("version", help: "Show the version")

    package var flag: String { "--" + name }
}
