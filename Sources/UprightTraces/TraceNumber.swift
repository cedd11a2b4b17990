import UprightText

/// A number as a spreadsheet writes it, in any locale.
struct TraceNumber {
    enum DecimalMark { case point, comma }

    let value: Double
    /// Nil for a number without one. By itself, "1,234" could be read either way.
    let mark: DecimalMark?
    /// Whether the mark could as well separate thousands.
    let isAmbiguous: Bool

    init?(_ field: String) {
        var bytes: [UInt8] = []
        var mark: DecimalMark?
        var isGrouped = false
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
                    guard !isGrouped, groups.dropFirst().allSatisfy({ $0.count == 3 }) else { return nil }
                    bytes = Array(groups.joined())
                    isGrouped = true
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
        isAmbiguous = bytes.dropLast(3).last == UInt8(ascii: ".") && (1..<1000).contains(abs(value))
    }
}

/// The decimal mark of a whole file.
struct DecimalMarkCheck {
    private var mark: TraceNumber.DecimalMark?
    private var isProven: Bool = false
    private var example: String?
    private var hasHundreds: Bool = false

    /// "16,384" beside "984" suggests thousands, unless another number shows that the mark is decimal.
    var warning: TraceWarning? { isProven || !hasHundreds ? nil : example.map(TraceWarning.ambiguousNumber) }

    /// Returns false if earlier numbers have the other mark.
    mutating func add(_ number: TraceNumber, field: String) -> Bool {
        guard let newest = number.mark else {
            if abs(number.value) >= 100 { hasHundreds = true }
            return true
        }
        if number.isAmbiguous { example = example ?? field } else { isProven = true }
        mark = mark ?? newest
        return mark == newest
    }
}
