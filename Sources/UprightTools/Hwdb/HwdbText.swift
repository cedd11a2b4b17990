import UprightText

/// The contents of a hwdb file, read as `systemd-hwdb` reads them.
struct HwdbText: Equatable {
    /// An entry and its place.
    struct Record: Equatable {
        var entry: HwdbEntry
        /// From its first match line to its last property, counted from 1.
        var lines: ClosedRange<Int>
        /// The line of `calibrate`'s mark, among the comments right above it.
        var mark: Int?

        var isSaved: Bool { mark != nil }
    }

    /// A line with its ending.
    typealias Line = ArraySlice<UInt8>

    /// Something that `systemd-hwdb` skips.
    struct Problem: Equatable {
        var line: Int
        var description: String
    }

    let bytes: [UInt8]
    private(set) var records: [Record] = []
    private(set) var problems: [Problem] = []
    private(set) var lines: [Line] = []

    init(_ bytes: some Sequence<UInt8>) {
        self.bytes = Array(bytes)
        splitLines()
        parse()
    }

    private mutating func splitLines() {
        var start = 0
        for (index, byte) in bytes.enumerated() {
            let isEnding = byte == 0x0A || byte == 0x0D && bytes.dropFirst(index + 1).first != 0x0A
            guard isEnding || index == bytes.count - 1 else { continue }
            lines.append(bytes[start...index])
            start = index + 1
        }
    }

    private mutating func parse() {
        if bytes.contains(0) { return note(1, "the file is not UTF-8 text, which systemd needs") }
        if bytes.starts(with: [0xEF, 0xBB, 0xBF]) {
            note(1, "the file starts with a byte-order mark, which systemd takes for part of the line")
        }
        var open: Record?
        for (number, line) in zip(1..., lines + [[]]) where line.first != UInt8(ascii: "#") {
            let content = line.content
            let text = String(decoding: content, as: UTF8.self)
            if content.first == 0x20 {
                addProperty(text, at: number, to: &open)
            } else if content.isEmpty || open?.entry.properties.isEmpty == false {
                if let open { close(open) }
                open = nil
                if !content.isEmpty {
                    note(number, "a property must start with a space, and an entry after an empty line")
                }
            } else {
                open =
                    open
                    ?? Record(
                        entry: HwdbEntry(patterns: []), lines: number...number, mark: mark(above: number))
                open?.entry.patterns.append(text)
            }
        }
    }

    private func mark(above number: Int) -> Int? {
        (1..<number).reversed().prefix { lines[$0 - 1].content.isEmpty && lines[$0 - 1].comment != nil }
            .first { lines[$0 - 1].starts(with: Self.savedMark.utf8) }
    }

    private mutating func addProperty(_ text: String, at number: Int, to open: inout Record?) {
        guard let first = open?.lines.lowerBound else {
            return note(number, "an indented line must come right after a match line, which is not indented")
        }
        let parts = text.trimmed.split(separator: "=", maxSplits: 1, omittingEmptySubsequences: false)
        guard parts.count == 2, !parts[0].isEmpty else {
            return note(number, "a property needs the form NAME=value")
        }
        open?.entry.properties.append(HwdbEntry.Property(name: String(parts[0]), value: String(parts[1])))
        open?.lines = first...number
    }

    private mutating func close(_ record: Record) {
        guard record.entry.properties.isEmpty else { return records.append(record) }
        note(
            record.lines.lowerBound,
            "the entry has no property: each must follow at once, and start with a space")
    }

    private mutating func note(_ line: Int, _ description: String) {
        problems.append(Problem(line: line, description: description))
    }
}

extension HwdbText.Line {
    /// The comment that the line is or ends in.
    var comment: Self? { firstIndex(of: UInt8(ascii: "#")).map { self[$0...] } }

    /// What is left without a comment and trailing white space.
    var content: Self {
        var content = prefix { $0 != UInt8(ascii: "#") }
        while let last = content.last, last <= 0x20 { content.removeLast() }
        return content
    }
}
