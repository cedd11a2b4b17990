extension StringProtocol {
    /// The text without white space at either end.
    package var trimmed: String {
        guard let first = firstIndex(where: { !$0.isWhitespace }),
            let last = lastIndex(where: { !$0.isWhitespace })
        else { return "" }
        return String(self[first...last])
    }

    /// The text on one line, with everything that a terminal or a log could act on written as an escape.
    package var printable: String {
        var result = ""
        for scalar in unicodeScalars {
            switch scalar.value {
            // C0 and C1 controls, line separators, and the marks that reorder text.
            case 0..<0x20, 0x7F...0x9F, 0x61C, 0x200E, 0x200F, 0x2028...0x202E, 0x2066...0x2069:
                result += "\\u{\(String(scalar.value, radix: 16))}"
            default:
                result.unicodeScalars.append(scalar)
            }
        }
        return result
    }

    /// The text with each run of combining marks cut to 30, which Unicode deems enough for any language.
    ///
    /// Comparing strings sorts such a run, in a time that grows with the square of its length.
    package var streamSafe: String {
        var run = 0
        return String(
            String.UnicodeScalarView(
                unicodeScalars.filter { scalar in
                    run = scalar.isASCII || !scalar.properties.isGraphemeExtend ? 0 : run + 1
                    return run <= 30
                }))
    }

    /// Outside text as a message cites it: printable, in quotes, and cut if it is long.
    package var quoted: String {
        let shown = unicodeScalars.prefix(80)
        let ellipsis = shown.endIndex < unicodeScalars.endIndex ? "..." : ""
        return "\"\(String(String.UnicodeScalarView(shown)).printable)\(ellipsis)\""
    }
}

extension Sequence<String> {
    /// The words as a sentence lists choices: "a, b or c".
    package var alternatives: String {
        let words = Array(self)
        guard let last = words.last, words.count > 1 else { return words.first ?? "" }
        return words.dropLast().joined(separator: ", ") + " or " + last
    }
}
