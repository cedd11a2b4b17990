import UprightText

/// A file's bytes, which need not be UTF-8 and are never rewritten.
struct ConfigurationText {
    /// The comment above what is added.
    static let remark: String = "Added by uprightctl setup"
    static let newline: UInt8 = UInt8(ascii: "\n")

    let bytes: [UInt8]

    /// The bytes after a byte order mark.
    var body: ArraySlice<UInt8> { bytes.dropFirst(bytes.starts(with: "\u{FEFF}".utf8) ? 3 : 0) }

    /// Its lines without white space around them, leaving out those that are blank or a comment.
    func statements() -> [String] {
        body.split(separator: Self.newline).map { String(decoding: $0, as: UTF8.self).trimmed }
            .filter { !$0.isEmpty && !$0.utf8.starts(with: "#".utf8) }
    }

    /// The statements of a file of sway or i3, or of a hyprland.conf.
    func blockStatements() -> [BlockStatement] {
        var found: [BlockStatement] = []
        var blocks: [String] = []
        var pending = ""
        for statement in statements() {
            let line = pending + statement
            pending = line.hasSuffix("\\") ? String(line.dropLast()) : ""
            guard pending.isEmpty else { continue }
            let code = Self.withoutComment(line)
            if code == "{" {
                blocks.append(found.popLast()?.line ?? code)
            } else if code.hasSuffix("{") {
                blocks.append(String(code.dropLast()).trimmed)
            } else if code.hasPrefix("}") {
                _ = blocks.popLast()
            } else {
                found.append(BlockStatement(blocks: blocks, line: line))
            }
        }
        return found
    }

    func appending(_ lines: [String]) -> Insertion {
        inserting(lines, at: bytes.count)
    }

    /// At the start of a script, whose last command may never end. A shell takes a carriage return for a letter.
    func prepending(_ lines: [String]) -> Insertion {
        let secondLine = bytes.firstIndex(of: Self.newline).map { $0 + 1 } ?? bytes.count
        return inserting(lines, at: bytes.starts(with: "#!".utf8) ? secondLine : 0, ending: "\n")
    }

    /// On lines of their own, which end in CRLF if all of the file's do.
    func inserting(_ lines: [String], at offset: Int) -> Insertion {
        let ends = bytes.indices.filter { bytes[$0] == Self.newline }
        let usesCRLF = !ends.isEmpty && ends.allSatisfy { bytes[..<$0].last == UInt8(ascii: "\r") }
        return inserting(lines, at: offset, ending: usesCRLF ? "\r\n" : "\n")
    }

    private func inserting(_ lines: [String], at offset: Int, ending: String) -> Insertion {
        let start = bytes[..<offset].lastIndex { !" \t".utf8.contains($0) }.map { $0 + 1 } ?? 0
        let isAtLineStart = start == 0 || bytes[start - 1] == Self.newline
        let place = isAtLineStart ? start : offset
        return Insertion(
            range: place..<place, text: (isAtLineStart ? "" : ending) + lines.map { $0 + ending }.joined())
    }

    /// In the languages of sway, i3 and hyprland.conf, an open block or line would swallow what is appended.
    func checkThatNothingIsOpen() throws(SetupError) {
        let lines = statements().map(Self.withoutComment)
        guard lines.count(where: { $0.hasSuffix("{") }) <= lines.count(where: { $0.hasPrefix("}") }) else {
            throw .unparsable("a { is not closed")
        }
        guard lines.last?.hasSuffix("\\") != true else { throw .unparsable("its last line ends in \\") }
    }

    private static func withoutComment(_ line: String) -> String {
        line.split(separator: " #", maxSplits: 1).first.map(String.init)?.trimmed ?? ""
    }
}

/// A line of a language with blocks.
struct BlockStatement {
    /// What stands before the "{" of each block around the line, the outermost first.
    let blocks: [String]
    let line: String
}

extension String {
    /// Whether the bytes of another text are in this one.
    func holds(_ part: String) -> Bool {
        utf8.firstRange(of: part.utf8) != nil
    }
}
