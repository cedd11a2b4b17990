import Testing

@testable import UprightTools

@Suite struct JSONTests {
    @Test(arguments: [
        ("a \"b\" \\", #""a \"b\" \\""#), ("\n\u{1B}\u{7F}", #""\n\u001b\u007f""#),
        ("é😀", #""\u00e9\ud83d\ude00""#),
    ])
    func textIsWrittenInASCII(text: String, expected: String) {
        #expect(JSON(text).line == expected)
    }

    @Test(arguments: [(2.0, "2"), (-0.25, "-0.25"), (1e300, "1e+300"), (.nan, "null"), (.infinity, "null")])
    func onlyFiniteNumbersAreNumbers(number: Double, expected: String) {
        #expect(JSON(number).line == expected)
    }

    @Test func fieldsAreSortedAndNullsStay() {
        let json: JSON = ["b": JSON(["x/y"]), "a": JSON(String?.none)]
        #expect(json.line == #"{"a":null,"b":["x/y"]}"#)
    }
}
