/// Reads the lines above a trace's first sample, which are titles, comments and the header, and finds the layout.
struct TracePreamble {
    /// The most lines of titles above the header. Comments and empty lines do not count.
    static let titleLimit: Int = 100

    /// The columns as the file shows them, for a message that asks the user to choose.
    private(set) var preview: [ColumnPreview] = []

    private let choice: ColumnChoice?
    /// The latest header that names every column.
    private var layout: TraceLayout?
    private var header: TraceRow?
    private var titles: [String] = []
    private var lastComment: String = ""

    init(choice: ColumnChoice?) {
        self.choice = choice
    }

    /// What is wrong with a trace that ends here.
    var faultAtEnd: TraceError.Cause { layout == nil && !titles.isEmpty ? .noHeader : .noSamples }

    /// Returns nil for a line of the preamble, and the layout for the first line that is not.
    mutating func layout(endingAt line: String) throws(TraceError.Cause) -> TraceLayout? {
        let comment = TraceRow.comment(in: line)
        // NumPy and gnuplot write the header as a comment. A later header replaces an earlier one.
        if let header = Self.knownHeader(in: comment ?? line) {
            self.header = header
            layout = try TraceLayout(header: header, choice: choice)
            return nil
        }
        if let layout {
            let row = TraceRow(line, separator: layout.separator)
            if row.isComment { return nil }
            if try self.layout?.takeUnits(from: row) == true { return nil }
            // A header that names every column leaves no doubt, unless it is overruled or too short.
            if choice != nil || row.fields.count > layout.width {
                preview = ColumnPreview.list(header: header, row: row)
            }
            return try checked(layout, against: row)
        }
        if let comment {
            lastComment = comment
            return nil
        }
        guard let row = TraceRow.readings(of: line).first(where: { $0.numberCount >= 3 }) else {
            titles.append(line)
            guard titles.count <= Self.titleLimit else { throw .noHeader }
            return nil
        }
        return try checked(layout(withoutKnownHeaderAbove: row), against: row)
    }

    /// The line as a header that names every column, if it is one.
    private static func knownHeader(in line: String) -> TraceRow? {
        for row in TraceRow.readings(of: line) {
            guard let layout = try? TraceLayout(header: row) else { continue }
            // In a sentence such as "x y z against time", spaces separate no columns.
            let comesFirst = TraceColumn.required.allSatisfy { layout.positions[$0] ?? 0 < 4 }
            let isSentence =
                row.separator == .blanks && (!comesFirst || line.utf8.contains(UInt8(ascii: ",")))
            return isSentence ? nil : row
        }
        return nil
    }

    private mutating func layout(withoutKnownHeaderAbove row: TraceRow) throws(TraceError.Cause)
        -> TraceLayout
    {
        let header = unknownHeader(above: row)
        preview = ColumnPreview.list(header: header, row: row)
        if let header {
            // Unless the user has chosen the columns, this throws what the header lacks.
            let layout = try TraceLayout(header: header, choice: choice)
            guard choice != nil else { throw .noHeader }
            return layout
        }
        let isFourNumbers = row.fields.prefix { TraceNumber($0) != nil }.count == TraceColumn.required.count
        guard choice != nil || isFourNumbers else { throw .noHeader }
        var layout = try TraceLayout(
            header: TraceRow("", separator: row.separator), choice: choice ?? .firstFour)
        layout.width = row.fields.count
        layout.isAssumed = choice == nil
        return layout
    }

    /// The title or comment that has a cell for each of a row's values, and so may name them.
    private func unknownHeader(above row: TraceRow) -> TraceRow? {
        let title = titles.map { TraceRow($0, separator: row.separator) }.last { !$0.fields.isEmpty }
        if let title, title.fields.count >= min(row.fields.count, TraceColumn.required.count) { return title }
        let comment = TraceRow(lastComment, separator: row.separator)
        // Any remark has words with blanks between them, and a sample can be commented out.
        let isHeader =
            row.separator != .blanks && comment.fields.count == row.fields.count && comment.numberCount == 0
        return isHeader ? comment : nil
    }

    /// Checks the user's columns against the first row. That may be wider than its header.
    private func checked(_ layout: TraceLayout, against row: TraceRow) throws(TraceError.Cause) -> TraceLayout
    {
        guard let last = choice?.positions.values.max() else { return layout }
        var layout = layout
        layout.width = max(layout.width, row.fields.count)
        guard last < layout.width else { throw .noSuchColumn(last + 1) }
        return layout
    }
}
