import UprightText

/// One line, split into fields as a spreadsheet would.
struct TraceRow {
    /// In the order to try them: a comma can also be a decimal mark, and a space a part of a name.
    enum Separator: Unicode.Scalar, CaseIterable {
        case tab = "\t"
        case semicolon = ";"
        case bar = "|"
        case comma = ","
        /// Any run of spaces and tabs.
        case blanks = " "
    }

    let separator: Separator
    /// Without their quotes and the white space around them.
    private(set) var fields: [String] = []
    private(set) var endsInsideQuotes: Bool = false

    init(_ line: String, separator: Separator) {
        self.separator = separator
        var field = ""
        var mayOpenQuote = true
        for scalar in line.unicodeScalars {
            let isBlank = scalar == " " || scalar == "\t"
            if scalar == "\"", mayOpenQuote {
                // A doubled quote closes and opens again, and no name or number needs the quote itself.
                endsInsideQuotes.toggle()
            } else if !endsInsideQuotes, separator == .blanks ? isBlank : scalar == separator.rawValue {
                if separator != .blanks || !field.isEmpty { fields.append(field.trimmed) }
                field = ""
                mayOpenQuote = true
            } else {
                field.unicodeScalars.append(scalar)
                mayOpenQuote = endsInsideQuotes || (mayOpenQuote && isBlank)
            }
        }
        fields.append(field.trimmed)
        while fields.last == "" { fields.removeLast() }
    }

    /// A field, which is empty beyond the row's end.
    subscript(index: Int) -> String { index < fields.count ? fields[index] : "" }
}
