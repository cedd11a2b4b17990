/// `calibrate`'s edits. The owner may have added comments, match lines and properties to a saved entry,
/// so it is taken apart line by line. Every byte outside it stays as it is.
extension HwdbText {
    /// How the comment above a saved entry starts. Files in the field hold it, so it can never change.
    static let savedMark: String = "# Saved by uprightctl calibrate"
    static let markLine: String = savedMark + ". To remove it: uprightctl calibrate --undo"

    /// The text with a saved entry at its end, where it overrides the entries before it.
    ///
    /// It replaces the saved entries that `isReplaced` picks, and takes over the lines that it has not measured.
    func saving(_ entry: HwdbEntry, replacing isReplaced: (HwdbEntry) -> Bool = { _ in true }) -> HwdbText {
        let old = records.filter { $0.isSaved && isReplaced($0.entry) }
        let parts = old.map(unmeasuredLines)
        let patterns = entry.patterns.filter { new in !old.contains { $0.entry.patterns.contains(new) } }
        let properties = entry.properties.filter { new in
            HwdbEntry.measuredProperties.contains(new.name) || old.allSatisfy { $0.entry[new.name] == nil }
        }
        let rest = replacing(old) { _ in [] }.bytes
        let gap = rest.isEmpty ? "" : rest.last == 0x0A ? "\n" : "\n\n"
        var block = [Line((gap + Self.markLine + "\n").utf8)] + parts.flatMap(\.head)
        block += patterns.map { Line(($0 + "\n").utf8) } + parts.flatMap(\.body)
        // The empty line at the end keeps whatever is appended later a record of its own.
        block += (HwdbEntry(patterns: [], properties: properties).lines + [""]).map { Line(($0 + "\n").utf8) }
        return HwdbText(rest + block.joined())
    }

    /// The text without the saved entries. The owner's comments stay, and so does an entry for the owner's properties.
    func removingSaved() -> HwdbText {
        replacing(records.filter(\.isSaved)) { record in
            let (head, body) = unmeasuredLines(of: record)
            return record.entry.withoutOwnersProperties == record.entry
                ? (head + body).compactMap(\.comment) : head + body
        }
    }

    /// A saved entry without its mark and what was measured: up to its last match line, and after that.
    private func unmeasuredLines(of record: Record) -> (head: [Line], body: [Line]) {
        let all = lines[(record.mark ?? 0)..<record.lines.upperBound]
        let head = all.prefix { $0.content.first != 0x20 }
        let end = (head.lastIndex { !$0.content.isEmpty } ?? head.startIndex) + 1
        let body = all[end...].compactMap { line -> Line? in
            let text = line.drop { $0 <= 0x20 }
            let isMeasured = HwdbEntry.measuredProperties.contains { text.starts(with: ($0 + "=").utf8) }
            return isMeasured ? line.comment : line
        }
        return (noteOnMark(of: record) + all[..<end], body.map { $0.last == 0x0A ? $0 : $0 + [0x0A] })
    }

    /// What the owner has added to the mark's line, as a comment of its own.
    private func noteOnMark(of record: Record) -> [Line] {
        let line = lines[(record.mark ?? 1) - 1]
        let mark = line.starts(with: Self.markLine.utf8) ? Self.markLine : Self.savedMark
        let note = line.dropFirst(mark.utf8.count).drop { $0 <= 0x20 }
        return note.isEmpty ? [] : [note.first == UInt8(ascii: "#") ? note : Line("# ".utf8) + note]
    }

    /// Puts other lines in the place of each of these saved entries. Where none are, its empty line goes too.
    private func replacing(_ saved: [Record], with remnant: (Record) -> [Line]) -> HwdbText {
        var kept = lines
        func isBlank(_ index: Int) -> Bool {
            kept.indices.contains(index) && kept[index].allSatisfy { $0 <= 0x20 }
        }
        for record in saved.reversed() {
            let start = (record.mark ?? 1) - 1
            kept.replaceSubrange(start..<record.lines.upperBound, with: remnant(record))
            if isBlank(start), start == 0 || isBlank(start - 1) { kept.remove(at: start) }
            if start == kept.count, isBlank(start - 1) { kept.removeLast() }
        }
        return HwdbText(kept.joined())
    }
}

extension HwdbEntry {
    /// A saved entry with only the properties that `calibrate` puts there.
    var withoutOwnersProperties: HwdbEntry {
        let isLabelled = patterns.contains { $0.split(separator: ":").dropFirst(2).first == "modalias" }
        let names = Self.measuredProperties + (isLabelled ? Self.copiedProperties : [])
        return HwdbEntry(patterns: patterns, properties: properties.filter { names.contains($0.name) })
    }
}
