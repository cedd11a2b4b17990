import UprightCommandLine

/// What a shell offers for an option's value, or for an operand.
enum Completion {
    case nothing, file, folder, program
    case choice([String])
    /// Choices with commas between them.
    case list([String])

    init(name: String, choices: [String] = []) {
        let byName: [String: Completion] = ["FILE": .file, "DIR": .folder, "COMMAND": .program]
        self = choices.isEmpty ? byName[name] ?? .nothing : .choice(choices)
    }
}

let notice: String = "Written by 'make manuals' from the command definitions. Do not edit."

extension Option {
    /// Nil if it takes no value.
    var completion: Completion? { valueName.map { Completion(name: $0, choices: choices) } }
    var spellings: [String] { (letter.map { ["-\($0)"] } ?? []) + [flag] }
}

extension Command {
    /// Nil if it takes no operand.
    var completion: Completion? {
        switch operands {
        case .none: nil
        case .one(let name): Completion(name: name)
        case .custom(let name, let choices): Completion(name: name, choices: choices)
        case .list(_, let choices): .list(choices)
        }
    }

    /// Whether another command line follows `--`.
    var runsCommand: Bool { synopsis?.hasSuffix("-- COMMAND...") == true }
    /// The name as part of a shell function's.
    var identifier: String { name.escaping("-", as: { _ in "_" }) }
}

extension String {
    /// The text with each of the characters replaced; by default, with a backslash before it.
    func escaping(_ characters: String, as escape: (Character) -> String = { "\\\($0)" }) -> String {
        map { characters.contains($0) ? escape($0) : String($0) }.joined()
    }
}

extension [String] {
    var spaced: String { joined(separator: " ") }
    var indented: [String] { map { "    " + $0 } }
}
