/// Turns the lines of a trace into records. It keeps at most one row.
///
/// `TracePreamble` reads the lines down to the first sample, and finds the layout. From there on, this joins lines
/// into rows, and `RecordDecoder` reads their values.
package struct TraceParser {
    /// The most characters in a row.
    package static let rowLimit: Int = 16384

    private let path: String?
    private let readsBase: Bool
    /// The signs that the user has given.
    private let axes: AxisConvention?
    /// The signs that a line such as "# axes: android" declares.
    private var declaredAxes: AxisConvention?
    private var preamble: TracePreamble
    /// Nil until the preamble has ended.
    private var decoder: RecordDecoder?
    /// A row whose last line ended inside quotes.
    private var openRow: TraceRow?

    /// - Parameter path: Where the lines are from. An app's export may have its metadata beside it.
    package init(path: String? = nil, readsBase: Bool = false, format: TraceFormat = TraceFormat()) {
        self.path = path
        self.readsBase = readsBase
        axes = format.axes
        preamble = TracePreamble(choice: format.columns)
    }

    /// Whether the last line ended inside quotes, so that its row goes on in the next.
    package var isInsideRow: Bool { openRow != nil }

    /// Reasons to doubt the rows so far.
    package var warnings: [TraceWarning] { decoder?.warnings ?? [] }

    /// The file's columns, while no sample has shown that the right ones are being read.
    var columnsInDoubt: [ColumnPreview] { decoder?.hasSamples == true ? [] : preamble.preview }

    /// The line's record, or nil for a line that holds none, such as the header or a comment.
    package mutating func record(from line: String) throws(TraceError.Cause) -> TraceRecord? {
        guard isInsideRow || !line.unicodeScalars.allSatisfy(\.properties.isWhitespace) else { return nil }
        if !isInsideRow, decoder == nil || isComment(line), let axesLine = AxesLine(line) {
            try declare(axesLine.axes, in: line)
            return nil
        }
        if decoder == nil, let layout = try preamble.layout(endingAt: line) {
            decoder = RecordDecoder(
                layout: layout, axes: axes ?? declaredAxes, path: path, readsBase: readsBase)
        }
        guard let separator = decoder?.layout.separator,
            let row = try row(endingAt: line, separator: separator)
        else { return nil }
        return try decoder?.record(from: row)
    }

    /// Checks that the trace may end here.
    package func finish() throws(TraceError.Cause) {
        guard !isInsideRow else { throw .unclosedQuote }
        guard let decoder else { throw preamble.faultAtEnd }
        try decoder.finish()
    }

    private func isComment(_ line: String) -> Bool {
        line.utf8.starts(with: "\"#".utf8) || TraceRow.comment(in: line) != nil
    }

    /// Takes the signs of an axes line, unless the user has overruled it. Files that were joined may repeat it.
    private mutating func declare(_ stated: AxisConvention?, in line: String) throws(TraceError.Cause) {
        guard axes == nil else { return }
        guard let stated else { throw .unknownAxes(line) }
        guard stated == declaredAxes || declaredAxes == nil && decoder == nil else { throw .axesChange }
        declaredAxes = stated
    }

    /// The row that a line completes. Returns nil for a comment, and for a row that goes on in the next line.
    private mutating func row(endingAt line: String, separator: TraceRow.Separator) throws(TraceError.Cause)
        -> TraceRow?
    {
        if isInsideRow {
            openRow?.append(line)
        } else {
            let row = TraceRow(line, separator: separator)
            if row.isComment { return nil }
            openRow = row
        }
        guard openRow?.length ?? 0 <= Self.rowLimit else { throw .unclosedQuote }
        return openRow?.endsInsideQuotes == true ? nil : openRow.take()
    }
}
