/// The columns that a trace must have.
package enum TraceColumn: String, CaseIterable, Sendable {
    case t, x, y, z
}

/// Where a trace keeps each column, and in which unit it keeps time.
struct TraceLayout {
    let separator: TraceRow.Separator
    let width: Int
    private(set) var positions: [TraceColumn: Int] = [:]
    private(set) var ticksPerSecond: Double = 1

    /// The layout of a trace without a header, if the row starts with exactly four numbers.
    init?(firstSample row: TraceRow) {
        guard row.fields.prefix(while: { TraceNumber($0) != nil }).count == 4 else { return nil }
        separator = row.separator
        width = row.fields.count
        positions = [.t: 0, .x: 1, .y: 2, .z: 3]
    }

    init(header row: TraceRow) throws(TraceError.Cause) {
        separator = row.separator
        width = row.fields.count
        let headings = row.fields.map(Heading.init)
        for column in TraceColumn.allCases {
            let matches = headings.indices.filter { headings[$0]?.column == column }
            let exact = matches.filter { row[$0].lowercased() == column.rawValue }
            guard let position = exact.first ?? matches.first else { throw .missingColumn(column) }
            guard matches.count == 1 || exact.count == 1 else { throw .repeatedColumn(column) }
            positions[column] = position
            if column == .t, let unit = headings[position]?.unit, !unit.isEmpty, !setTimeUnit(unit) {
                throw .unknownTimeUnit(unit)
            }
        }
    }

    func field(_ column: TraceColumn, of row: TraceRow) -> String {
        positions[column].map { row[$0] } ?? ""
    }

    /// Returns false if the text names no unit of time.
    mutating func setTimeUnit(_ text: String) -> Bool {
        switch text.lowercased().filter({ $0.isLetter || $0.isNumber }) {
        case "s", "sec", "secs", "seconds": ticksPerSecond = 1
        case "ms", "msec", "millis", "milliseconds": ticksPerSecond = 1e3
        case "us", "\u{B5}s", "\u{3BC}s", "usec", "micros", "microseconds": ticksPerSecond = 1e6
        case "ns", "nsec", "nanos", "nanoseconds": ticksPerSecond = 1e9
        default: return false
        }
        return true
    }
}

/// A column's name, such as "x", "Time (ms)", "accel_y" or "Acceleration z [m/s^2]".
private struct Heading {
    private static let fillers: Set<Substring> = ["in", "raw", "axis", "stamp", "elapsed"]
    private static let quantities: [String] = ["accelerometer", "acceleration", "accel", "acc", "a"]
    private static let accelerationUnits: Set<String> = ["", "g", "mg", "ms", "ms2", "ms²", "mps2", "counts"]

    let column: TraceColumn
    let unit: String

    init?(_ field: String) {
        func words(_ text: Substring) -> [Substring] {
            text.split { !$0.isLetter && !$0.isNumber }.filter { !Self.fillers.contains($0) }
        }
        let text = field.lowercased()
        let bracket = text.firstIndex { $0 == "(" || $0 == "[" } ?? text.endIndex
        let name = words(text[..<bracket]).filter { !Self.quantities.contains(String($0)) }
        guard let first = name.first else { return nil }
        let suffix = name.dropFirst().joined()
        unit = suffix + words(text[bracket...]).joined()

        if ["t", "time", "timestamp", "seconds"].contains(first) {
            column = .t
        } else {
            // A suffix that is no unit makes it another quantity, as in "x_gyro".
            let prefix = String(first.dropLast())
            guard prefix.isEmpty || Self.quantities.contains(prefix), Self.accelerationUnits.contains(suffix),
                let axis = TraceColumn(rawValue: String(first.suffix(1))), axis != .t
            else { return nil }
            column = axis
        }
    }
}
