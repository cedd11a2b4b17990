extension Double {
    /// Reads a finite decimal number, whatever the locale, ignoring white space around it.
    ///
    /// Stricter than `Double("...")`, which also takes "nan", "inf" and hexadecimal.
    package init?(decimal bytes: some BidirectionalCollection<UInt8>) {
        func isBlank(_ byte: UInt8) -> Bool { byte == 0 || byte == 0x20 || (0x09...0x0D).contains(byte) }
        func isNumeric(_ byte: UInt8) -> Bool {
            switch Unicode.Scalar(byte) {
            case "0"..."9", "+", "-", ".", "e", "E": true
            default: false
            }
        }
        var digits = bytes.drop(while: isBlank)
        while let last = digits.last, isBlank(last) { digits.removeLast() }
        guard digits.allSatisfy(isNumeric),
            let number = Double(String(decoding: digits, as: UTF8.self)), number.isFinite
        else { return nil }
        self = number
    }

    /// Reads a finite decimal number, whatever the locale, ignoring white space around it.
    package init?(decimal text: some StringProtocol) {
        self.init(decimal: String(text).utf8)
    }

    /// The shortest text that reads back as this number, without a decimal point when it is whole.
    package var compact: String {
        Int64(exactly: self).map { String($0) } ?? String(self)
    }

    /// The number rounded to a fixed count of decimal places, 0 to 9.
    package func fixed(_ places: Int) -> String {
        let unit = (0..<places).reduce(1 as UInt64) { product, _ in product * 10 }
        guard let scaled = UInt64(exactly: (magnitude * Double(unit)).rounded()) else { return String(self) }
        let whole = (self < 0 && scaled > 0 ? "-" : "") + String(scaled / unit)
        return places == 0 ? whole : whole + "." + String(unit + scaled % unit).dropFirst()
    }
}
