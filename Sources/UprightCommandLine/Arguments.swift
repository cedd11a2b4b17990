import UprightText

/// A command line that cannot be understood. Programs exit with status 2 on it.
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
}

/// A command line sorted into flags and operands, by GNU conventions.
package struct Arguments: Sendable {
    /// The words that are no flag, before any `--`.
    package private(set) var operands: [String] = []
    /// The words after `--`.
    package private(set) var trailing: [String] = []
    private var values: [String: String] = [:]

    package init(_ words: some Sequence<String>, options: [Option]) throws(UsageError) {
        var rest = ArraySlice(words)
        while let word = rest.popFirst() {
            if word == "--" {
                trailing = Array(rest)
                return
            } else if word.hasPrefix("--") {
                let parts = word.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
                guard let option = options.first(where: { "--" + $0.name == parts[0] }) else {
                    throw UsageError(
                        unknown: "option", String(parts[0]), among: options.map { "--" + $0.name })
                }
                try take(option, attached: parts.dropFirst().first.map(String.init), from: &rest)
            } else if word.hasPrefix("-"), word != "-" {
                var letters = word.dropFirst()
                while let letter = letters.popFirst() {
                    guard let option = options.first(where: { $0.letter == letter }) else {
                        throw UsageError(unknown: "option", word, among: options.map { "--" + $0.name })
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

    package func has(_ option: Option) -> Bool {
        values[option.name] != nil
    }

    /// The value that was last given for the option.
    package subscript(option: Option) -> String? {
        values[option.name]
    }

    private mutating func take(
        _ option: Option, attached: String?, from rest: inout ArraySlice<String>
    ) throws(UsageError) {
        guard let valueName = option.valueName else {
            guard attached == nil else { throw UsageError("--\(option.name) takes no value.") }
            values[option.name] = ""
            return
        }
        guard let value = attached ?? rest.popFirst(), !value.isEmpty else {
            throw UsageError("--\(option.name) needs a value: --\(option.name) \(valueName).")
        }
        values[option.name] = value
    }
}
