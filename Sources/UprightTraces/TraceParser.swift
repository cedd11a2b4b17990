import OrientationCore

/// Turns the lines of a trace into records. It keeps at most one row.
package struct TraceParser {
    /// The most characters in a row.
    package static let rowLimit: Int = 16384
    /// The most lines of titles above the header. Comments and empty lines do not count.
    package static let titleLimit: Int = 100
    /// The largest time, in seconds. Unix time fits, and a `Double` still resolves microseconds.
    package static let timeLimit: Double = 8e9

    private let path: String?
    private let readsBase: Bool
    private var preamble: TracePreamble = TracePreamble()
    private var openRow: TraceRow?
    private var marks: DecimalMarkCheck = DecimalMarkCheck()
    private var clock: TraceClock = TraceClock()
    /// What the sensor column said in the rows that were taken, and in the last that was not.
    private var sensor: (taken: String?, skipped: String?)
    private var firstDevice: String?
    private var deviceWarning: TraceWarning?
    private var formulaWarning: TraceWarning?
    private var lastTime: Double?
    /// These three are set by the first sample.
    private var signs: (axes: AxisConvention, isCertain: Bool) = (.upright, true)
    private var valueCheck: ValueCheck?
    private var timeCheck: TimeCheck?

    /// - Parameter path: Where the lines are from. An app's export may have its metadata beside it.
    package init(path: String? = nil, readsBase: Bool = false) {
        self.path = path
        self.readsBase = readsBase
    }

    /// Whether the last line ended inside quotes, so that its row goes on in the next.
    package var isInsideRow: Bool { openRow != nil }

    /// Reasons to doubt the rows so far.
    package var warnings: [TraceWarning] {
        let signs: TraceWarning? = signs.isCertain ? nil : .assumedAxes(signs.axes)
        let ofValues = deviceWarning ?? valueCheck?.warning ?? signs
        return [preamble.warning, formulaWarning, marks.warning, timeCheck?.warning, ofValues].compactMap {
            $0
        }
    }

    /// The line's record, or nil for a line that holds none, such as the header or a comment.
    package mutating func record(from line: String) throws(TraceError.Cause) -> TraceRecord? {
        if isInsideRow {
            openRow?.append(line)
            guard openRow?.length ?? 0 <= Self.rowLimit else { throw .unclosedQuote }
        } else {
            let text = line.unicodeScalars.drop(while: \.properties.isWhitespace)
            if text.isEmpty { return nil }
            let isComment = Self.isComment(String(text))
            if lastTime == nil, try preamble.consume(line, isComment: isComment) { return nil }
            guard let layout = preamble.layout else { return nil }
            let row = TraceRow(line, separator: layout.separator)
            if isComment || Self.isComment(row[0]) && !row.endsInsideQuotes,
                !Self.startsWithFailedFormula(row)
            {
                if Self.isLoneFailedFormula(row) { formulaWarning = .skippedFormula(row[0]) }
                return nil
            }
            openRow = row
        }
        guard let row = openRow, !row.endsInsideQuotes, let layout = preamble.layout else { return nil }
        openRow = nil
        guard holdsSample(row, in: layout) else { return nil }
        if TraceNumber(layout.field(.t, of: row)) == nil {
            if lastTime == nil, try preamble.layout?.setUnits(from: row) == true { return nil }
            if (try? TraceLayout(header: row))?.positions == layout.positions { return nil }
        }
        return try isOfTheAccelerometer(row, in: layout) ? try record(from: row, in: layout) : nil
    }

    /// Checks that the trace may end here.
    package func finish() throws(TraceError.Cause) {
        if isInsideRow { throw .unclosedQuote }
        guard lastTime == nil else { return }
        if let other = sensor.skipped { throw .notAcceleration(other) }
        throw preamble.layout == nil && preamble.titles > 0 ? .noHeader : .noSamples
    }

    private static func isComment(_ text: String) -> Bool {
        func starts(with prefix: String) -> Bool { text.utf8.starts(with: prefix.utf8) }
        // A spreadsheet's failed formula is a bad value, though it too starts with "#".
        let failures = ["#N/A", "#DIV/0!", "#ERROR!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"]
        return ["#", "//", "```"].contains(where: starts) && !failures.contains(where: starts)
    }

    /// Finds the failed formulas of any language, such as "#WERT!" and "#####", by the values beside them.
    private static func startsWithFailedFormula(_ row: TraceRow) -> Bool {
        let first = row[0].unicodeScalars
        return first.first == "#" && first.count > 1 && row.fields.count >= 4
            && !first.contains { $0 == " " || $0.properties.isLowercase }
            && TraceNumber(String(first.drop { $0 == "#" })) == nil
            && (first.contains { $0 != "#" } || row.separator != .blanks)
            && row.fields.dropFirst().contains {
                TraceNumber($0) != nil || $0.utf8.elementsEqual(row[0].utf8)
            }
    }

    /// With nothing beside it, one such as "#SPILL!" or "#NV" could also be a comment.
    private static func isLoneFailedFormula(_ row: TraceRow) -> Bool {
        let first = row[0].unicodeScalars
        return first.first == "#" && row.fields.dropFirst().allSatisfy(\.isEmpty)
            && !first.contains { $0 == " " || $0.properties.isLowercase }
            && first.contains(where: \.properties.isUppercase)
            && (["!", "?"].contains(first.last) || first.count <= 4)
    }

    /// False for an empty row, and for another sensor's in a log that gives each its own columns.
    private func holdsSample(_ row: TraceRow, in layout: TraceLayout) -> Bool {
        TraceColumn.display.contains { !layout.field($0, of: row).isEmpty }
            || row.fields.count == 1 && !layout.field(.t, of: row).isEmpty
    }

    /// False for another sensor's row in a log where all share the columns x, y and z.
    private mutating func isOfTheAccelerometer(_ row: TraceRow, in layout: TraceLayout) throws(TraceError
        .Cause) -> Bool
    {
        if let position = layout.labelPositions.first(where: { TraceHeading(row[$0]).namesOtherSensor }) {
            sensor.skipped = row[position]
            return false
        }
        if let device = layout.devicePosition.map({ row[$0] }), !device.isEmpty {
            let first = firstDevice ?? device
            if !first.utf8.elementsEqual(device.utf8) { deviceWarning = .severalDevices(first, device) }
            firstDevice = first
        }
        let name = layout.field(.sensor, of: row)
        if name.isEmpty { return true }
        if let taken = sensor.taken, TraceHeading(taken).letters != TraceHeading(name).letters {
            throw .severalSensors(taken, name)
        }
        sensor.taken = name
        return true
    }

    private mutating func record(from row: TraceRow, in layout: TraceLayout) throws(TraceError.Cause)
        -> TraceRecord
    {
        guard !row.fields.dropFirst(layout.width).contains(where: { TraceNumber($0) != nil }) else {
            throw .tooManyValues(found: row.fields.count, columns: layout.width)
        }
        let timeOfDay = clock.seconds(at: layout.field(.t, of: row))
        let time =
            if let timeOfDay { timeOfDay } else {
                try number(.t, of: row, in: layout) / (layout.ticksPerSecond ?? 1)
            }
        guard abs(time) <= Self.timeLimit else { throw .timeOutOfRange(time) }
        if let lastTime, time < lastTime { throw .timeGoesBack(from: lastTime, to: time) }
        let reading = try vector(TraceColumn.display, of: row, in: layout)
        if lastTime == nil {
            signs =
                preamble.axes.map { ($0, true) } ?? layout.app?.axes(firstReading: reading, path: path)
                ?? signs
            valueCheck = ValueCheck(gravity: layout.gravity, isNamed: layout.namesQuantity)
            timeCheck = TimeCheck(hasUnit: layout.ticksPerSecond != nil || timeOfDay != nil)
        }
        lastTime = time
        var record = TraceRecord(sample: Sample(time: time, acceleration: signs.axes.convert(reading)))
        valueCheck?.add(record.sample)
        timeCheck?.add(time)
        if readsBase {
            record.base = signs.axes.convert(try vector(TraceColumn.base, of: row, in: layout))
            record.isLidClosed = try Self.lidState(layout.field(.lidClosed, of: row))
        }
        return record
    }

    private mutating func vector(_ columns: [TraceColumn], of row: TraceRow, in layout: TraceLayout)
        throws(TraceError.Cause) -> Vector
    {
        var vector = Vector.zero
        for (axis, column) in columns.enumerated() { vector[axis] = try number(column, of: row, in: layout) }
        return vector
    }

    private mutating func number(_ column: TraceColumn, of row: TraceRow, in layout: TraceLayout)
        throws(TraceError.Cause) -> Double
    {
        guard let position = layout.positions[column] else { throw .missingColumn(column) }
        let field = row[position]
        guard !field.isEmpty else { throw .missingValue(column) }
        guard let number = TraceNumber(field) else { throw .notANumber(column, field) }
        guard marks.add(number, field: field) else { throw .mixedDecimalMarks(column, field) }
        return number.value
    }

    private static func lidState(_ field: String) throws(TraceError.Cause) -> Bool {
        let value = TraceNumber(field)?.value
        if field.isEmpty || value == 0 || value == 1 { return value == 1 }
        guard let state = Bool(TraceHeading(field).letters) else { throw .notALidState(field) }
        return state
    }
}
