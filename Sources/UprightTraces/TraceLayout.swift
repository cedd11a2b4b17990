/// What a header says: where each column is, in which units, and which app wrote it.
struct TraceLayout {
    let separator: TraceRow.Separator
    let width: Int
    private(set) var positions: [TraceColumn: Int] = [:]
    /// Nil if the header names no unit of time.
    private(set) var ticksPerSecond: Double?
    /// The sizes that gravity can have in the axes' unit. No unit in use is larger than g.
    private(set) var gravity: ClosedRange<Double> = 0.5...Double.infinity
    /// Whether a name or a unit says that the axes are acceleration, as "ax" and "x (g)" do.
    private(set) var namesQuantity: Bool = false
    private(set) var app: RecordingApp?
    /// Columns such as "type", which may name a row's sensor or anything else.
    private(set) var labelPositions: [Int] = []
    /// A column that names a row's device.
    private(set) var devicePosition: Int?

    /// The layout of a trace without a header, if the row starts with exactly four numbers.
    init?(firstSample row: TraceRow) {
        guard row.fields.prefix(while: { TraceNumber($0) != nil }).count == 4 else { return nil }
        separator = row.separator
        width = row.fields.count
        positions = [.t: 0, .x: 1, .y: 2, .z: 3]
    }

    init(header row: TraceRow, isQuoted: Bool = false) throws(TraceError.Cause) {
        separator = row.separator
        width = row.fields.count
        let headings = row.fields.map(TraceHeading.init)
        let columns = headings.map(\.column)
        app = RecordingApp(headings: headings.map(\.letters), isQuoted: isQuoted)
        for column in [.t] + TraceColumn.display {
            let matches = columns.indices.filter { columns[$0] == column }
            let preferred = app?.name(of: column) ?? column.rawValue
            let exact = matches.filter { headings[$0].letters == preferred }
            guard let position = exact.first ?? matches.first else {
                let other = column == .t ? nil : headings.firstIndex(where: \.isOtherAxis)
                throw other.map { .notAcceleration(row[$0]) } ?? .missingColumn(column)
            }
            guard matches.count == 1 || exact.count == 1 else { throw .repeatedColumn(column) }
            positions[column] = position
            let unit = headings[position].unit
            if column == .x { setGravity(unit: unit) }
            if column == .x { namesQuantity = headings[position].letters != "x" }
            if column == .t, headings[position].letters.hasPrefix("seconds") { ticksPerSecond = 1 }
            if column == .t, !unit.isEmpty, !setTimeUnit(unit) { throw .unknownTimeUnit(unit) }
        }
        for column in TraceColumn.base + [.lidClosed, .sensor] {
            positions[column] = columns.firstIndex(of: column)
        }
        labelPositions = headings.indices.filter {
            columns[$0] == .sensor || ["type", "source", "name", "kind"].contains(headings[$0].letters)
        }
        devicePosition = headings.firstIndex {
            ["device", "deviceid", "devicename", "chip", "imu"].contains($0.letters)
        }
        if let known = app?.gravity { gravity = known }
    }

    /// The header in a line, if it holds one.
    init?(line: String) {
        let isQuoted = line.utf8.first == UInt8(ascii: "\"")
        for row in TraceRow.readings(of: line) {
            guard let header = try? Self(header: row, isQuoted: isQuoted) else { continue }
            // In a sentence such as "x y z against time", spaces separate no columns.
            let isLate = ([.t] + TraceColumn.display).contains { header.positions[$0] ?? 0 > 3 }
            if row.separator == .blanks, isLate || line.utf8.contains(UInt8(ascii: ",")) { break }
            self = header
            return
        }
        return nil
    }

    func field(_ column: TraceColumn, of row: TraceRow) -> String {
        positions[column].map { row[$0] } ?? ""
    }

    /// Takes a row of units under the header, or returns false if it is not one.
    mutating func setUnits(from row: TraceRow) throws(TraceError.Cause) -> Bool {
        let time = field(.t, of: row)
        guard row.fields.allSatisfy({ TraceNumber($0) == nil }),
            time.allSatisfy(\.isPunctuation) || setTimeUnit(TraceHeading(time).letters)
        else { return false }
        let unit = TraceHeading("(" + field(.x, of: row))
        guard !unit.isOtherQuantity else { throw .notAcceleration(field(.x, of: row)) }
        setGravity(unit: unit.letters)
        namesQuantity = namesQuantity || !unit.letters.isEmpty
        return true
    }

    private mutating func setGravity(unit: String) {
        if unit == "g" { gravity = 0.5...2 }
        if ["ms2", "ms²", "mps2", "mss"].contains(unit) { gravity = 5...20 }
    }

    /// Returns false if the text names no unit of time.
    private mutating func setTimeUnit(_ unit: String) -> Bool {
        switch unit {
        case "s", "sec", "secs", "seconds": ticksPerSecond = 1
        case "ms", "msec", "millis", "milliseconds": ticksPerSecond = 1e3
        case "us", "\u{B5}s", "\u{3BC}s", "usec", "micros", "microseconds": ticksPerSecond = 1e6
        case "ns", "nsec", "nanos", "nanoseconds": ticksPerSecond = 1e9
        default: return false
        }
        return true
    }
}
