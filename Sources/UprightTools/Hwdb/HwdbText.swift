import UprightText

/// The contents of a hwdb file, read as `systemd-hwdb` reads them. An edit leaves every other byte alone.
struct HwdbText: Equatable {
    /// An entry and its place.
    struct Record: Equatable {
        var entry: HwdbEntry
        /// From its first match line to its last property, counted from 1.
        var lines: ClosedRange<Int>
        /// Whether `calibrate` wrote it.
        var isSaved: Bool
    }

    /// Something that `systemd-hwdb` skips.
    struct Problem: Equatable {
        var line: Int
        var description: String
    }

    /// How the comment above a saved entry starts. Files in the field hold it, so it can never change.
    static let savedMark: String = "# Saved by uprightctl calibrate"

    let bytes: [UInt8]
    private(set) var records: [Record] = []
    private(set) var problems: [Problem] = []
    /// Each with its ending.
    private var lines: [ArraySlice<UInt8>] = []

    init(_ bytes: some Sequence<UInt8>) {
        self.bytes = Array(bytes)
        splitLines()
        parse()
    }

    /// The text with a saved entry at its end, where it overrides the entries before it.
    func appending(saved entry: HwdbEntry) -> HwdbText {
        let gap = bytes.isEmpty ? "" : bytes.last == 0x0A ? "\n" : "\n\n"
        let block = [Self.savedMark + ". To remove it: uprightctl calibrate --undo"] + entry.lines
        // The empty line at the end keeps whatever is appended later a record of its own.
        return HwdbText(bytes + (gap + block.joined(separator: "\n") + "\n\n").utf8)
    }

    /// The text without those of the saved entries that `isUnwanted` picks.
    func removingSaved(where isUnwanted: (HwdbEntry) -> Bool = { _ in true }) -> HwdbText {
        var kept = lines
        func isBlank(_ index: Int) -> Bool {
            kept.indices.contains(index) && Self.text(kept[index]).trimmed == ""
        }
        for record in records.reversed() where record.isSaved && isUnwanted(record.entry) {
            let mark = record.lines.lowerBound - 2
            kept.removeSubrange(mark..<record.lines.upperBound)
            if isBlank(mark), mark == 0 || isBlank(mark - 1) { kept.remove(at: mark) }
            if mark == kept.count, isBlank(mark - 1) { kept.removeLast() }
        }
        return HwdbText(kept.joined())
    }

    private static func text(_ line: ArraySlice<UInt8>) -> String {
        String(decoding: line, as: UTF8.self)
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
            var content = line.prefix { $0 != UInt8(ascii: "#") }
            while let last = content.last, last <= 0x20 { content.removeLast() }
            let text = Self.text(content)
            if content.first == 0x20 {
                addProperty(text, at: number, to: &open)
            } else if content.isEmpty || open?.entry.properties.isEmpty == false {
                if let open { close(open) }
                open = nil
                if !content.isEmpty {
                    note(number, "a property must start with a space, and an entry after an empty line")
                }
            } else {
                let isSaved = number > 1 && lines[number - 2].starts(with: Self.savedMark.utf8)
                open =
                    open ?? Record(entry: HwdbEntry(patterns: []), lines: number...number, isSaved: isSaved)
                open?.entry.patterns.append(text)
            }
        }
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
