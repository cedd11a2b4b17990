import OrientationCore

/// Reads the values of rows whose layout is known, and notes any reason to doubt them.
struct RecordDecoder {
    /// The largest time, in seconds. Unix time fits, and a `Double` still resolves microseconds.
    static let timeLimit: Double = 8e9

    /// What is known from the first sample on.
    private struct Progress {
        let signs: Signs
        var gravity: GravityCheck
        var times: TimeCheck
        var lastTime: Double
    }

    let layout: TraceLayout

    private let statedAxes: AxisConvention?
    private let path: String?
    private let readsBase: Bool
    private var filter: SensorFilter
    private var marks: DecimalMarkCheck = DecimalMarkCheck()
    private var clock: TraceClock = TraceClock()
    private var progress: Progress?

    /// - Parameter axes: The signs that the user or a comment has stated.
    init(layout: TraceLayout, axes: AxisConvention?, path: String?, readsBase: Bool) {
        self.layout = layout
        self.statedAxes = axes
        self.path = path
        self.readsBase = readsBase
        filter = SensorFilter(headings: layout.headings)
    }

    var hasSamples: Bool { progress != nil }

    var warnings: [TraceWarning] {
        guard let progress else { return [] }
        let signs: TraceWarning? = progress.signs.isCertain ? nil : .assumedAxes(progress.signs.axes)
        let columns: TraceWarning? = layout.isAssumed ? .assumedColumns : nil
        let ofValues = [marks.warning, progress.times.warning, progress.gravity.warning]
        return (ofValues + [columns, signs]).compactMap { $0 }
    }

    /// Returns nil for a row that holds no sample of the accelerometer.
    mutating func record(from row: TraceRow) throws(TraceError.Cause) -> TraceRecord? {
        guard holdsSample(row), !layout.isHeader(row), try filter.accepts(row) else { return nil }
        guard row.fields.dropFirst(layout.width).allSatisfy({ TraceNumber($0) == nil }) else {
            throw .tooManyValues(found: row.fields.count, columns: layout.width)
        }
        let time = try time(of: row)
        let reading = try vector(TraceColumn.display, of: row)

        var progress = if let progress { progress } else { try start(at: time, reading: reading) }
        guard time >= progress.lastTime else { throw .timeGoesBack(from: progress.lastTime, to: time) }
        progress.lastTime = time
        progress.times.add(time)
        progress.gravity.add(reading)
        self.progress = progress

        let axes = progress.signs.axes
        var record = TraceRecord(sample: Sample(time: time, acceleration: axes.convert(reading)))
        if readsBase {
            record.base = axes.convert(try vector(TraceColumn.base, of: row))
            record.isLidClosed = try isLidClosed(in: row)
        }
        return record
    }

    /// Checks that the trace may end here.
    func finish() throws(TraceError.Cause) {
        guard !hasSamples else { return }
        throw filter.skippedLabel.map { .notAcceleration($0) } ?? .noSamples
    }

    private func start(at time: Double, reading: Vector) throws(TraceError.Cause) -> Progress {
        let signs = try signs(firstReading: reading)
        return Progress(
            signs: signs,
            gravity: GravityCheck(unit: layout.accelerationUnit ?? layout.app?.unit(under: signs.axes)),
            times: TimeCheck(hasUnit: layout.timeUnit != nil || clock.hasStarted), lastTime: time)
    }

    private func signs(firstReading: Vector) throws(TraceError.Cause) -> Signs {
        if let statedAxes { return .known(statedAxes) }
        if let app = layout.app { return try app.signs(firstReading: firstReading, path: path) }
        return layout.hasUprightsHeader ? .known(.upright) : .assumed(.upright)
    }

    /// False for an empty row, and for another sensor's in a log that gives each sensor its own columns.
    private func holdsSample(_ row: TraceRow) -> Bool {
        let isCutAfterTime = row.fields.count == 1 && !layout.field(.t, of: row).isEmpty
        return isCutAfterTime || TraceColumn.display.contains { !layout.field($0, of: row).isEmpty }
    }

    private mutating func time(of row: TraceRow) throws(TraceError.Cause) -> Double {
        if let timeOfDay = clock.seconds(at: layout.field(.t, of: row)), abs(timeOfDay) <= Self.timeLimit {
            return timeOfDay
        }
        let time = try number(.t, of: row) / (layout.timeUnit ?? .seconds).rawValue
        guard abs(time) <= Self.timeLimit else { throw .timeOutOfRange(time) }
        return time
    }

    private mutating func vector(_ columns: [TraceColumn], of row: TraceRow) throws(TraceError.Cause)
        -> Vector
    {
        var vector = Vector.zero
        for (axis, column) in columns.enumerated() { vector[axis] = try number(column, of: row) }
        return vector
    }

    private mutating func number(_ column: TraceColumn, of row: TraceRow) throws(TraceError.Cause) -> Double {
        guard let position = layout.positions[column] else { throw .missingColumn(column) }
        let field = row[position]
        guard !field.isEmpty else { throw .missingValue(column) }
        guard let number = TraceNumber(field) else { throw .notANumber(column, field) }
        guard marks.add(number, field: field) else { throw .mixedDecimalMarks(column, field) }
        return number.value
    }

    private func isLidClosed(in row: TraceRow) throws(TraceError.Cause) -> Bool {
        let field = layout.field(.lidClosed, of: row)
        let value = TraceNumber(field)?.value
        if field.isEmpty || value == 0 || value == 1 { return value == 1 }
        guard let state = Bool(TraceHeading(field).letters) else { throw .notALidState(field) }
        return state
    }
}
