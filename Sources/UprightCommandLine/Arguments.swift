/// A command line sorted into flags and operands, by GNU conventions.
package struct Arguments: Sendable {
    /// The words that are no flag, before any `--`.
    package private(set) var operands: [String] = []
    /// The words after `--`.
    package private(set) var trailing: [String] = []
    private var values: [String: [String]] = [:]

    package init(_ words: some Sequence<String>, options: [Option]) throws(UsageError) {
        var rest = ArraySlice(words)
        while let word = rest.popFirst() {
            if word == "--" {
                trailing = Array(rest)
                return
            } else if word.hasPrefix("--") {
                let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
                guard let option = options.first(where: { $0.flag == parts[0] }) else {
                    throw UsageError(unknown: "option", String(parts[0]), among: options.map(\.flag))
                }
                try take(option, attached: parts.dropFirst().first.map(String.init), from: &rest)
            } else if word.hasPrefix("-"), word != "-" {
                var letters = word.dropFirst()
                while let letter = letters.popFirst() {
                    guard let option = options.first(where: { $0.letter == letter }) else {
                        throw UsageError(unknown: "option", word, among: options.map(\.flag))
                    }
                    let isAttached = option.valueName != nil && !letters.isEmpty
                    try take(option, attached: isAttached ? String(letters) : nil, from: &rest)
                    if isAttached { break }
                }
            } else {
                operands.append(word)
            }
        }
    }

    /// The operand of a command that takes exactly one.
    package var operand: String { (operands + trailing).first ?? "" }

    package func has(_ option: Option) -> Bool {
        values[option.name] != nil
    }

    /// The value that was last given for the option.
    package subscript(option: Option) -> String? {
        values[option.name]?.last
    }

    /// Every value that was given for the option, in order.
    package func all(_ option: Option) -> [String] {
        values[option.name] ?? []
    }

    private mutating func take(
        _ option: Option, attached: String?, from rest: inout ArraySlice<String>
    ) throws(UsageError) {
        guard let valueName = option.valueName else {
            guard attached == nil else { throw UsageError("--\(option.name) takes no value.") }
            values[option.name] = [""]
            return
        }
        guard let value = attached ?? rest.popFirst(), !value.isEmpty else {
            throw UsageError("--\(option.name) needs a value: --\(option.name) \(valueName).")
        }
        guard option.choices.isEmpty || option.choices.contains(value.lowercased()) else {
            throw UsageError(unknown: option.name, value, choices: option.choices)
        }
        values[option.name, default: []].append(option.choices.isEmpty ? value : value.lowercased())
    }
}
