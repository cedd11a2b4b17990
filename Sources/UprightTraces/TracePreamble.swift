/// The lines above a trace's first sample: titles, comments and the header.
struct TracePreamble {
    /// A comment of more words than this is no header.
    private static let wordLimit: Int = 32

    var layout: TraceLayout?
    /// What a comment such as "# axes: android" declares.
    private(set) var axes: AxisConvention?
    private(set) var titles: Int = 0
    private(set) var warning: TraceWarning?
    private var lastTitle: String = ""
    /// The latest comments that may be a header that is not understood: with separators, and by number of words.
    private var suspects: (separated: String?, byWords: [Int: String]) = (nil, [:])

    /// Returns false for a line that is a row under the header, or the first of a trace without one.
    mutating func consume(_ line: String, isComment: Bool) throws(TraceError.Cause) -> Bool {
        let text = isComment ? String(line.unicodeScalars.drop(while: "#/ ".unicodeScalars.contains)) : line
        // NumPy and gnuplot write the header as a comment. A later one replaces it.
        if let header = TraceLayout(line: text) {
            layout = header
        } else if isComment {
            note(comment: text)
            return layout == nil
        } else if layout == nil {
            try consume(titleOrSample: line)
            return layout == nil
        } else {
            return false
        }
        return true
    }

    private mutating func note(comment: String) {
        for names in TraceRow.readings(of: comment) where TraceNumber(names[0]) == nil {
            // Units, and a label such as "columns:", are no names.
            let count = names.fields.count {
                !["(", "[", nil].contains($0.unicodeScalars.first) && $0.unicodeScalars.last != ":"
            }
            guard (4...Self.wordLimit).contains(count) else { continue }
            if names.separator == .blanks {
                suspects.byWords[count] = comment
            } else {
                suspects.separated = comment
            }
        }
        guard comment.utf8.count <= TraceHeading.sizeLimit, comment.lowercased().hasPrefix("axes:") else {
            return
        }
        let name = TraceHeading(String(comment.dropFirst(5))).letters
        // Other comments may start the same way, as "axes: x to the right" does.
        axes = AxisConvention(rawValue: name) ?? axes
    }

    private mutating func consume(titleOrSample line: String) throws(TraceError.Cause) {
        let rows = Array(TraceRow.readings(of: line))
        guard let row = rows.first(where: { $0.fields.count { TraceNumber($0) != nil } >= 3 }) else {
            titles += 1
            guard titles <= TraceParser.titleLimit else { throw .noHeader }
            if rows.allSatisfy({ !$0.fields.isEmpty }) { lastTitle = line }
            return
        }
        // Under a header that is not understood, guessing the order of the columns would be a silent mistake.
        let above = TraceRow(lastTitle, separator: row.separator)
        if above.fields.count >= min(row.fields.count, 4) { _ = try TraceLayout(header: above) }
        layout = TraceLayout(firstSample: row)
        if layout == nil { throw .noHeader }
        // More words than columns make a remark.
        let suspect =
            suspects.separated
            ?? suspects.byWords.filter { $0.key <= row.fields.count }.max { $0.key < $1.key }?.value
        warning = suspect.map(TraceWarning.unknownHeader)
    }
}
