import UprightText

/// A file's bytes, which need not be UTF-8 and are never rewritten.
struct ConfigurationText {
    /// The comment above what is added.
    static let remark: String = "Added by uprightctl setup"
    static let newline: UInt8 = UInt8(ascii: "\n")

    let bytes: [UInt8]

    /// Its lines without white space around them, leaving out those that are blank or a comment.
    func statements(comment: String = "#") -> [String] {
        let text = bytes.starts(with: "\u{FEFF}".utf8) ? bytes.dropFirst(3) : bytes[...]
        return text.split(separator: Self.newline).map { String(decoding: $0, as: UTF8.self).trimmed }
            .filter { !$0.isEmpty && !$0.utf8.starts(with: comment.utf8) }
    }

    func appending(_ lines: [String]) -> Insertion {
        inserting(lines, at: bytes.count)
    }

    /// At the start of a script, whose last command may never end.
    func prepending(_ lines: [String]) -> Insertion {
        guard bytes.starts(with: "#!".utf8) else { return inserting(lines, at: 0) }
        return inserting(lines, at: bytes.firstIndex(of: Self.newline).map { $0 + 1 } ?? bytes.count)
    }

    /// On lines of their own, which end as the file's do.
    func inserting(_ lines: [String], at offset: Int) -> Insertion {
        let ending = bytes.firstRange(of: "\r\n".utf8) == nil ? "\n" : "\r\n"
        let start = bytes[..<offset].lastIndex { !" \t".utf8.contains($0) }.map { $0 + 1 } ?? 0
        let isAtLineStart = start == 0 || bytes[start - 1] == Self.newline
        let place = isAtLineStart ? start : offset
        return Insertion(
            range: place..<place, text: (isAtLineStart ? "" : ending) + lines.map { $0 + ending }.joined())
    }

    /// In the languages of sway, i3 and hyprland.conf, an open block or line would swallow what is appended.
    func checkThatNothingIsOpen() throws(SetupError) {
        let lines = statements().map {
            $0.split(separator: " #", maxSplits: 1).first.map(String.init)?.trimmed ?? ""
        }
        guard lines.count(where: { $0.hasSuffix("{") }) <= lines.count(where: { $0.hasPrefix("}") }) else {
            throw .unparsable("a { is not closed")
        }
        guard lines.last?.hasSuffix("\\") != true else { throw .unparsable("its last line ends in \\") }
    }
}

extension String {
    /// Whether the bytes of another text are in this one.
    func holds(_ part: String) -> Bool {
        utf8.firstRange(of: part.utf8) != nil
    }
}
