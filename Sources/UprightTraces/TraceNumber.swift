import UprightText

/// A number as a spreadsheet writes it, in any locale.
struct TraceNumber {
    enum DecimalMark { case point, comma }

    let value: Double
    /// Nil for a number without one. By itself, "1,234" could be read either way.
    let mark: DecimalMark?

    init?(_ field: String) {
        var bytes: [UInt8] = []
        var mark: DecimalMark?
        for scalar in field.unicodeScalars.prefix(while: { $0 != "#" }) {
            switch scalar {
            case "\u{2212}": bytes.append(UInt8(ascii: "-"))
            // Thousands separators, and the apostrophe that keeps a cell as text.
            case "'", "\u{2019}", "\u{A0}", "\u{202F}": continue
            case ".", ",":
                let newest: DecimalMark = scalar == "." ? .point : .comma
                if let mark, mark != newest {
                    // With both marks, the first one groups thousands.
                    let groups = bytes.split(separator: UInt8(ascii: "."), omittingEmptySubsequences: false)
                    guard groups.dropFirst().allSatisfy({ $0.count == 3 }) else { return nil }
                    bytes = Array(groups.joined())
                }
                mark = newest
                bytes.append(UInt8(ascii: "."))
            default:
                guard scalar.isASCII else { return nil }
                bytes.append(UInt8(ascii: scalar))
            }
        }
        guard let value = Double(decimal: bytes) else { return nil }
        self.value = value
        self.mark = mark
    }
}
