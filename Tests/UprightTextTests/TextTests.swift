import Testing
import UprightText

@Test(arguments: [
    ("12\n", 12.0), ("-0.5", -0.5), (" +3.25 \n\n", 3.25), ("1e3", 1000), ("7\0", 7), (".5", 0.5),
    ("-0042\n", -42), ("999999999999999", 999_999_999_999_999), ("123456789012345678", 1.2345678901234568e17),
])
func readsADecimalNumber(text: String, number: Double) {
    #expect(Double(decimal: text) == number)
}

@Test(arguments: ["", "\n", "nan", "inf", "0x10", "1e999", "1,5", "1 2", "-", "--1", "1-", "12 lux", "١٢"])
func refusesWhatIsNoFiniteDecimal(text: String) {
    #expect(Double(decimal: text) == nil)
}

@Test(arguments: [(25.0, "25"), (12.5, "12.5"), (-0.0, "0"), (1e300, "1e+300")])
func writesAWholeNumberWithoutAPoint(number: Double, text: String) {
    #expect(number.compact == text)
}

@Test(arguments: [
    (1.005, 1, "1.0"), (-0.04, 1, "0.0"), (-2.5, 2, "-2.50"), (0.999, 2, "1.00"), (3.4, 0, "3"),
])
func roundsToFixedPlaces(number: Double, places: Int, text: String) {
    #expect(number.fixed(places) == text)
}

@Test func controlCharactersBecomeEscapes() {
    #expect("a\nb\u{1B}[2J\u{9B}\u{202E}é".printable == #"a\u{a}b\u{1b}[2J\u{9b}\u{202e}é"#)
}

@Test func aLongQuotationIsCut() {
    #expect(String(repeating: "x", count: 500).quoted == "\"" + String(repeating: "x", count: 80) + "...\"")
}

@Test(arguments: [("stauts", "status"), ("MONITOR", "monitor"), ("mon", "monitor"), ("xylophone", nil)])
func suggestsTheWordThatWasMeant(typed: String, meant: String?) {
    #expect(Spelling.suggestion(for: typed, among: ["status", "monitor"]) == meant)
}
