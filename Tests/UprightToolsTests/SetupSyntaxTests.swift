import Testing
import UprightFixtures

@testable import UprightTools

struct SetupSyntaxTests {
    private static let samples: [String] = [
        "<?xml version='1.0'?><!-- c --><a x='1'><touch b=\"2\"><c>3</c></touch><![CDATA[<]]><d/></a>",
        "input { /* a /* b */ */ touch { map-to-output \"x\\\"\"; }\n/-tablet { } // }\n a r#\"}\"# }\n",
        "[core]\nplugins = a \\\n b # c\n[input-device:x]\noutput = y\n",
        "--[=[ a ]=] f(function() g 'b' end) -- c\nreturn { d = [[e]] }\n",
    ]

    /// An owner's file can end anywhere, and hold anything.
    @Test(arguments: samples)
    func aDamagedFileIsReadOrRefusedAndAPlaceFoundInItIsInsideIt(sample: String) {
        var generator = SeededGenerator(seed: 21)
        let alphabet = Array("<>/!-?\"'={}*#r\\\n []".utf8)
        for _ in 0..<2000 {
            var bytes = Array(
                sample.utf8.prefix(Int.random(in: 0...2 * sample.utf8.count, using: &generator)))
            for _ in 0..<Int.random(in: 0...3, using: &generator) {
                let byte = alphabet[Int.random(in: alphabet.indices, using: &generator)]
                bytes.insert(byte, at: Int.random(in: 0...bytes.count, using: &generator))
            }
            let text = ConfigurationText(bytes: bytes)
            _ = try? INIOutline(text)
            _ = ShellScript(String(decoding: bytes, as: UTF8.self))
            let insertions = [
                try? XMLOutline(text).appending(["x"]),
                try? KDLOutline(text).inserting(["x"], into: ["input", "touch"]),
                try? LuaOutline(text).appending(["x"]),
                text.prepending(["x"]),
            ]
            for range in insertions.compactMap({ $0?.range }) {
                #expect(range.lowerBound >= 0 && range.upperBound <= bytes.count)
            }
        }
    }

    @Test func eachOutlineFindsWhatIsInForce() throws {
        let texts = Self.samples.map { ConfigurationText(bytes: Array($0.utf8)) }
        #expect(try XMLOutline(texts[0]).children.map(\.settings) == [["b": "2", "c": "3"], [:]])
        #expect(try KDLOutline(texts[1])[["input", "touch", "map-to-output"]]?.strings == ["x\""])
        #expect(try KDLOutline(texts[1])[["input", "tablet"]] == nil)
        #expect(try INIOutline(texts[2])["core", "plugins"]?.split(separator: " ") == ["a", "b"])
        #expect(try LuaOutline(texts[3]).literals.map(\.name) == ["g", "d"])
    }
}
