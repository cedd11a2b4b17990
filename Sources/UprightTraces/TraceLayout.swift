/// Where a trace's columns are, in which units, and which app wrote them.
struct TraceLayout {
    let separator: TraceRow.Separator
    /// Empty for a trace without a header.
    let headings: [TraceHeading]
    let positions: [TraceColumn: Int]
    let app: RecordingApp?
    /// The number of columns.
    var width: Int
    /// Whether neither a header nor the user has said which column is which.
    var isAssumed: Bool = false
    /// Whether the header is exactly one that Upright writes, and so stands for Upright's signs.
    private(set) var hasUprightsHeader: Bool
    /// Nil if nothing names it.
    private(set) var timeUnit: TimeUnit?
    /// Nil if nothing names it.
    private(set) var accelerationUnit: AccelerationUnit?

    /// - Parameter choice: The user's columns, which need no names. Without it, the header must name each one once.
    init(header: TraceRow, choice: ColumnChoice? = nil) throws(TraceError.Cause) {
        let headings = header.fields.map(TraceHeading.init)
        let app = RecordingApp(headings: headings.map(\.letters))
        var positions = choice?.positions ?? [:]
        for column in TraceColumn.required where choice == nil {
            positions[column] = try Self.position(of: column, in: header, preferring: app?.name(of: column))
        }
        for column in TraceColumn.base + [.lidClosed] {
            positions[column] = headings.firstIndex { $0.column == column }
        }
        self.separator = header.separator
        self.headings = headings
        self.positions = positions
        self.app = app
        width = headings.count
        hasUprightsHeader =
            header.fields.allSatisfy { TraceColumn(rawValue: $0) != nil }
            && TraceColumn.required.enumerated().allSatisfy {
                positions[$1] == $0 && header[$0] == $1.rawValue
            }

        let time = TraceHeading(field(.t, of: header))
        timeUnit = choice?.timeUnit ?? time.timeUnit
        if timeUnit == nil, let unit = choice == nil ? time.unit : time.finalUnit, !unit.isEmpty {
            guard let known = TimeUnit(name: unit) else { throw .unknownTimeUnit(unit) }
            timeUnit = known
        }
        accelerationUnit = AccelerationUnit(name: TraceHeading(field(.x, of: header)).unit)
    }

    func field(_ column: TraceColumn, of row: TraceRow) -> String {
        positions[column].map { row[$0] } ?? ""
    }

    /// Whether a row repeats the header, as in files that were joined.
    func isHeader(_ row: TraceRow) -> Bool {
        TraceNumber(field(.t, of: row)) == nil
            && row.fields.lazy.map { TraceHeading($0).letters }.elementsEqual(headings.map(\.letters))
    }

    /// Takes a row of units under the header, which may be empty. Returns false for any other row.
    mutating func takeUnits(from row: TraceRow) throws(TraceError.Cause) -> Bool {
        let time = field(.t, of: row)
        let namedTimeUnit = TimeUnit(name: TraceHeading(time).letters)
        guard row.numberCount == 0, namedTimeUnit != nil || time.allSatisfy(\.isPunctuation) else {
            return false
        }
        let axis = TraceHeading("(" + field(.x, of: row))
        guard !axis.isOtherQuantity else { throw .notAcceleration(field(.x, of: row)) }
        if !row.fields.isEmpty { hasUprightsHeader = false }
        timeUnit = timeUnit ?? namedTimeUnit
        accelerationUnit = accelerationUnit ?? AccelerationUnit(name: axis.letters)
        return true
    }

    /// The one heading that names a column. Among several, the one that is spelled as preferred counts.
    private static func position(of column: TraceColumn, in header: TraceRow, preferring name: String?)
        throws(TraceError.Cause) -> Int
    {
        let headings = header.fields.map(TraceHeading.init)
        let matches = headings.indices.filter { headings[$0].column == column }
        let exact = headings.indices.filter { headings[$0].letters == name ?? column.rawValue }
        if exact.count == 1 { return exact[0] }
        if matches.count == 1 { return matches[0] }
        guard matches.isEmpty else { throw .repeatedColumn(column) }
        if column != .t, let other = headings.firstIndex(where: \.isOtherAxis) {
            throw .notAcceleration(header[other])
        }
        throw .missingColumn(column)
    }
}
