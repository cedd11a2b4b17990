/// A rectangle of characters.
struct Grid {
    private var rows: [[Character]]

    init(_ lines: [String]) {
        rows = lines.map(Array.init)
    }

    var text: String {
        rows.map { $0.map(String.init).joined(separator: " ") }.joined(separator: "\n")
    }

    /// Makes each column, read upwards, a row.
    mutating func turnClockwise(times: Int) {
        for _ in 0..<times {
            rows = (rows.first ?? []).indices.map { column in rows.reversed().map { $0[column] } }
        }
    }
}
