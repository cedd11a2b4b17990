/// A line such as "# axes: android", however it is punctuated or quoted.
struct AxesLine {
    /// Nil unless the name of a convention is all that the line says.
    let axes: AxisConvention?

    /// Returns nil for a line that is not about the axes.
    init?(_ line: String) {
        let text = line.unicodeScalars.drop { !$0.properties.isAlphabetic && !("0"..."9").contains($0) }
        guard text.first == "a" || text.first == "A" else { return nil }
        let start = String(text.prefix(TraceHeading.sizeLimit)).lowercased()
        let words = start.split { !$0.isLetter && !$0.isNumber }
        // "Axis" can also start a header, as in "Axis 1,Axis 2".
        let isAssignment = start.contains { $0 == ":" || $0 == "=" }
        guard words.first == "axes" || words.first == "axis" && isAssignment else { return nil }
        axes = words.count == 2 ? AxisConvention(rawValue: String(words[1])) : nil
    }
}
