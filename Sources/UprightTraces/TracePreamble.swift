/// The lines above a trace's first sample: titles, comments and the header.
struct TracePreamble {
    /// How many of the latest comments are kept, as one may be a header that is not understood.
    private static let commentLimit: Int = 8

    var layout: TraceLayout?
    /// What a comment such as "# axes: android" declares.
    private(set) var axes: AxisConvention?
    private(set) var titles: Int = 0
    private(set) var warning: TraceWarning?
    private var lastTitle: String = ""
    private var comments: [String] = []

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
        comments = comments.suffix(Self.commentLimit - 1) + [comment]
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
        // A comment of as many names as there are columns may be such a header, or only a remark.
        let suspect = comments.last { comment in
            TraceRow.readings(of: comment).contains { names in
                let count = names.fields.count { !["(", "["].contains($0.unicodeScalars.first) }
                return (4...row.fields.count).contains(count) && TraceNumber(names[0]) == nil
            }
        }
        warning = suspect.map(TraceWarning.unknownHeader)
    }
}
