import UprightText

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

    static func hasComment(_ text: String) -> Bool {
        removingComment(from: text.trimmed) != text.trimmed
    }

    /// A comment starts at `#` or `;` after white space, except between the rows of a matrix.
    private static func removingComment(from text: String) -> String {
        var rowsToEnd = text.prefix { $0 != "=" }.unquoted.folded.hasSuffix("matrix") ? 2 : 0
        var (followsSpace, followsClosing) = (true, false)
        for index in text.indices {
            let character = text[index]
            if character == ";", rowsToEnd > 0, startsNumber(text[index...].dropFirst()) {
                rowsToEnd -= 1
            } else if character == "#" && (followsSpace || followsClosing) || character == ";" && followsSpace
            {
                return text[..<index].trimmed
            }
            followsSpace = character.isWhitespace
            followsClosing = character == "]" || character.isQuote
        }
        return text
    }

    private static func startsNumber(_ text: Substring) -> Bool {
        text.first { !$0.isWhitespace }.map { $0.isNumber || "+-.".contains($0) } ?? false
    }
}

extension StringProtocol {
    /// The trimmed text without one pair of quotes around it.
    var unquoted: String {
        let text = trimmed
        let inner = text.dropFirst().dropLast()
        guard text.count >= 2, text.first?.isQuote == true,
            text.last?.isQuote == true,
            !inner.contains(where: \.isQuote)
        else { return text }
        return inner.trimmed
    }
}

extension Character {
    /// Straight, or as a word processor curls it.
    fileprivate var isQuote: Bool { "\"'“”„‘’".contains(self) }
}
