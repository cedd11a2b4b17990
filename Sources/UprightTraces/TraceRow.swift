/// One row, split into fields as a spreadsheet would.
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

    /// What starts a comment. The last is a fence of Markdown.
    private static let commentMarks: [String] = ["#", "//", "```"]

    let separator: Separator
    /// Without their quotes and the white space around them.
    private(set) var fields: [String] = []
    /// Whether the row goes on in the next line.
    private(set) var endsInsideQuotes: Bool = false
    /// In Unicode scalars.
    private(set) var length: Int = 0
    private var openField: [Unicode.Scalar] = []

    init(_ line: String, separator: Separator) {
        self.separator = separator
        append(line)
    }

    /// The line under each separator, in the order to try them.
    static func readings(of line: String) -> some Collection<TraceRow> {
        Separator.allCases.lazy.map { TraceRow(line, separator: $0) }
    }

    /// The text of a comment, or nil if the line is none.
    static func comment(in line: String) -> String? {
        let text = line.unicodeScalars.drop(while: \.properties.isWhitespace)
        guard commentMarks.contains(where: { text.starts(with: $0.unicodeScalars) }) else { return nil }
        return String(text.drop(while: "#/ ".unicodeScalars.contains))
    }

    /// How many of the fields are numbers.
    var numberCount: Int { fields.count { TraceNumber($0) != nil } }

    /// Whether the row is a comment. A spreadsheet writes a bad value as "#N/A" or "#####", and that is none.
    var isComment: Bool {
        guard Self.comment(in: self[0]) != nil else { return false }
        let isBadValue = self[0].unicodeScalars.dropFirst().first.map {
            $0 == "#" || $0.properties.isUppercase
        }
        let hasValues = (1...3).allSatisfy { self[$0].hasPrefix("#") || TraceNumber(self[$0]) != nil }
        return !(isBadValue == true && hasValues)
    }

    /// A field, which is empty beyond the row's end.
    subscript(index: Int) -> String { index < fields.count ? fields[index] : "" }

    /// Reads the row's next line. Earlier lines are not read again, so a long quoted cell takes linear time.
    mutating func append(_ line: String) {
        var mayOpenQuote = true
        for scalar in line.unicodeScalars {
            length += 1
            let isBlank = scalar == " " || scalar == "\t"
            if scalar == "\"", mayOpenQuote {
                // A doubled quote closes and opens again, and no name or number needs the quote itself.
                endsInsideQuotes.toggle()
            } else if !endsInsideQuotes, separator == .blanks ? isBlank : scalar == separator.rawValue {
                if separator != .blanks || !openField.isEmpty { closeField() }
                mayOpenQuote = true
            } else {
                openField.append(scalar)
                mayOpenQuote = endsInsideQuotes || (mayOpenQuote && isBlank)
            }
        }
        if endsInsideQuotes {
            openField.append(" ")
            length += 1
        } else {
            closeField()
            while fields.last?.isEmpty == true { fields.removeLast() }
        }
    }

    private mutating func closeField() {
        while openField.last?.properties.isWhitespace == true { openField.removeLast() }
        fields.append(String(String.UnicodeScalarView(openField.drop(while: \.properties.isWhitespace))))
        openField.removeAll(keepingCapacity: true)
    }
}
