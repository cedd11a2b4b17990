extension Double {
    /// Reads a finite decimal number, whatever the locale, ignoring white space around it.
    ///
    /// Stricter than `Double("...")`, which also takes "nan", "inf" and hexadecimal.
    /// It is inlinable because every read of a sensor comes here, and unspecialised code is slow.
    @inlinable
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
        if let whole = Double(wholeNumber: digits) {
            self = whole
            return
        }
        guard digits.allSatisfy(isNumeric),
            let number = Double(String(decoding: digits, as: UTF8.self)), number.isFinite
        else { return nil }
        self = number
    }

    /// Reads up to 15 digits after an optional minus. A `Double` holds any such number exactly.
    @inlinable
    init?(wholeNumber bytes: some Collection<UInt8>) {
        let isNegative = bytes.first == UInt8(ascii: "-")
        let digits = bytes.dropFirst(isNegative ? 1 : 0)
        guard (1...15).contains(digits.count) else { return nil }
        self = 0
        for byte in digits {
            guard (UInt8(ascii: "0")...UInt8(ascii: "9")).contains(byte) else { return nil }
            self = self * 10 + Double(byte - UInt8(ascii: "0"))
        }
        if isNegative { negate() }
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
