import OrientationCore
import UprightText

/// Turns the lines of a trace into samples. It does no I/O, and keeps at most one row.
package struct TraceParser {
    /// The most characters in a row.
    package static let rowLimit: Int = 16384
    /// The most lines of titles above the header. Comments and empty lines do not count.
    package static let titleLimit: Int = 100
    /// The largest time, in seconds. Unix time fits, and a `Double` still resolves microseconds.
    package static let timeLimit: Double = 8e9

    private var layout: TraceLayout?
    private var titles: Int = 0
    private var lastTitle: String = ""
    private var openRow: String?
    private var decimalMark: TraceNumber.DecimalMark?
    private var lastTime: Double?

    package init() {}

    /// Whether the last line ended inside quotes, so that its row goes on in the next.
    package var isInsideRow: Bool { openRow != nil }

    /// The line's sample, or nil for a line that holds none, such as the header or a comment.
    package mutating func sample(from line: String) throws(TraceError.Cause) -> Sample? {
        if let start = openRow {
            guard start.utf8.count + line.utf8.count < Self.rowLimit else { throw .unclosedQuote }
            return try sample(fromRow: start + " " + line)
        }
        let text = line.trimmed
        if text.isEmpty { return nil }
        let isComment = Self.isComment(text)
        if lastTime == nil {
            // NumPy and gnuplot write the header as a comment. A later one replaces it.
            if let header = Self.header(in: isComment ? String(line.drop { "#/ ".contains($0) }) : line) {
                layout = header
                return nil
            }
            if layout == nil, !isComment { try startWithoutHeader(at: line) }
        }
        return isComment ? nil : try sample(fromRow: line)
    }

    /// Checks that the trace may end here.
    package func finish() throws(TraceError.Cause) {
        if isInsideRow { throw .unclosedQuote }
        if lastTime == nil { throw layout == nil && titles > 0 ? .noHeader : .noSamples }
    }

    private static func isComment(_ text: String) -> Bool {
        // A spreadsheet's failed formula is a bad value, though it too starts with "#".
        let failures = ["#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]
        return ["#", "//", "```"].contains(where: text.hasPrefix) && !failures.contains(where: text.hasPrefix)
    }

    private static func rows(of line: String) -> [TraceRow] {
        TraceRow.Separator.allCases.map { TraceRow(line, separator: $0) }
    }

    private static func header(in line: String) -> TraceLayout? {
        // In a sentence such as "x y z against time", spaces separate no columns.
        rows(of: line).lazy.compactMap { row in
            let header = try? TraceLayout(header: row)
            let start = header?.positions.values.max() ?? 0
            return row.separator == .blanks && (start > 3 || line.contains(",")) ? nil : header
        }.first
    }

    /// Takes the line as a title, or as the first sample of a trace that has no header.
    private mutating func startWithoutHeader(at line: String) throws(TraceError.Cause) {
        let rows = Self.rows(of: line)
        guard let row = rows.first(where: { $0.fields.count { TraceNumber($0) != nil } >= 3 }) else {
            titles += 1
            guard titles <= Self.titleLimit else { throw .noHeader }
            if rows.allSatisfy({ !$0.fields.isEmpty }) { lastTitle = line }
            return
        }
        // Under a header that is not understood, guessing the order of the columns would be a silent mistake.
        let above = TraceRow(lastTitle, separator: row.separator)
        if above.fields.count >= min(row.fields.count, 4) { _ = try TraceLayout(header: above) }
        layout = TraceLayout(firstSample: row)
        if layout == nil { throw .noHeader }
    }

    private mutating func sample(fromRow line: String) throws(TraceError.Cause) -> Sample? {
        guard let layout else { return nil }
        let row = TraceRow(line, separator: layout.separator)
        openRow = row.endsInsideQuotes ? line : nil
        if isInsideRow || Self.isComment(row[0]) { return nil }
        // An empty row, or one of another sensor's in a shared log.
        let hasAxes = [.x, .y, .z].contains { !layout.field($0, of: row).isEmpty }
        let time = layout.field(.t, of: row)
        if !hasAxes, time.isEmpty || row.fields.count > 1 { return nil }
        if TraceNumber(time) == nil {
            // A row of units under the header.
            if lastTime == nil, row.fields.allSatisfy({ TraceNumber($0) == nil }),
                time.allSatisfy(\.isPunctuation) || self.layout?.setTimeUnit(time) == true
            {
                return nil
            }
            if Self.header(in: line)?.positions == layout.positions { return nil }
        }
        guard !row.fields.dropFirst(layout.width).contains(where: { TraceNumber($0) != nil }) else {
            throw .tooManyValues(found: row.fields.count, columns: layout.width)
        }

        let seconds = try number(.t, in: time) / layout.ticksPerSecond
        guard abs(seconds) <= Self.timeLimit else { throw .timeOutOfRange(seconds) }
        if let lastTime, seconds < lastTime { throw .timeGoesBack(from: lastTime, to: seconds) }
        var acceleration = Vector.zero
        for (axis, column) in [TraceColumn.x, .y, .z].enumerated() {
            acceleration[axis] = try number(column, in: layout.field(column, of: row))
        }
        lastTime = seconds
        return Sample(time: seconds, acceleration: acceleration)
    }

    private mutating func number(_ column: TraceColumn, in field: String) throws(TraceError.Cause) -> Double {
        guard !field.isEmpty else { throw .missingValue(column) }
        guard let number = TraceNumber(field) else { throw .notANumber(column, field) }
        if let mark = number.mark {
            guard mark == decimalMark ?? mark else { throw .mixedDecimalMarks(column, field) }
            decimalMark = mark
        }
        return number.value
    }
}
