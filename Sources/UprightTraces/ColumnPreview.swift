import UprightText

/// A column as a file shows it, for the user to recognise.
package struct ColumnPreview: Equatable, Sendable, CustomStringConvertible {
    /// From 1.
    let number: Int
    let heading: String
    let firstValue: String

    static func list(header: TraceRow?, row: TraceRow) -> [ColumnPreview] {
        // Under a header that is too short, nothing shows which value a heading belongs to.
        let header = header.flatMap { $0.fields.count < row.fields.count ? nil : $0 }
        return (0..<max(header?.fields.count ?? 0, row.fields.count)).map {
            ColumnPreview(number: $0 + 1, heading: header?[$0] ?? "", firstValue: row[$0])
        }
    }

    package var description: String {
        let label = String(repeating: " ", count: max(4 - String(number).count, 0)) + "\(number). "
        return label + (heading.isEmpty ? "" : heading.quoted + ", ") + "starting with \(firstValue.quoted)"
    }
}
