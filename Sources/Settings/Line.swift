import Text

/// One line of an INI file.
enum Line: Equatable {
    case blank
    case section(String)
    case assignment(key: String, value: String)
    case malformed(String)

    init(_ text: String) {
        // Joining two files leaves a byte-order mark in the middle.
        let text = Self.removingComment(from: text.filter { $0 != "\u{FEFF}" }.trimmed)
        if text.isEmpty {
            self = .blank
        } else if text.hasPrefix("["), text.hasSuffix("]") {
            self = .section(text.dropFirst().dropLast().unquoted)
        } else if let equals = text.firstIndex(of: "=") {
            self = .assignment(key: text[..<equals].unquoted, value: text[equals...].dropFirst().unquoted)
        } else {
            self = .malformed(text)
        }
    }

    /// A comment starts at `#` or `;` after white space, except for the two semicolons in a matrix.
    private static func removingComment(from text: String) -> String {
        var followsSpace = true
        var commas = 0
        var semicolons = 0
        for index in text.indices {
            let character = text[index]
            if character == "," { commas += 1 }
            if character == ";" { semicolons += 1 }
            let endsRow =
                semicolons <= 2 && commas == 2 * semicolons && startsNumber(text[index...].dropFirst())
            if followsSpace, character == "#" || character == ";" && !endsRow {
                return text[..<index].trimmed
            }
            followsSpace = character.isWhitespace
        }
        return text
    }

    private static func startsNumber(_ text: Substring) -> Bool {
        text.first { !$0.isWhitespace }.map { $0.isNumber || "+-.".contains($0) } ?? false
    }
}

extension StringProtocol {
    /// The trimmed text without one pair of quotes around it, straight or as a word processor curls them.
    var unquoted: String {
        let text = trimmed
        let quotes: Set<Character> = ["\"", "'", "“", "”", "„", "‘", "’"]
        let inner = text.dropFirst().dropLast()
        guard text.count >= 2, text.first.map(quotes.contains) == true,
            text.last.map(quotes.contains) == true,
            !inner.contains(where: quotes.contains)
        else { return text }
        return inner.trimmed
    }
}
