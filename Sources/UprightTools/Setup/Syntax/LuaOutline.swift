/// As much of a Lua file as adding to it needs: its strings, and where its last statement has to go.
struct LuaOutline {
    /// A string, and where it stands.
    struct Literal: Equatable {
        var value: String
        /// The nearest name before it: the function that it is given to, or the key that it is the value of.
        var name: String
        /// The functions within whose brackets it stands, the outermost first.
        var calls: [String]
    }

    private(set) var literals: [Literal] = []
    private let text: ConfigurationText
    /// The offset of the file's own `return`, which nothing may follow.
    private var end: Int?

    init(_ text: ConfigurationText) throws(SetupError) {
        self.text = text
        var rest = text.body
        var name = ""
        var calls: [String] = []
        var depth = 0
        while let byte = rest.first {
            if rest.starts(with: "--".utf8) {
                rest = rest.dropFirst(2)
                if try Self.takeLongString(from: &rest) == nil {
                    rest = rest.drop { $0 != ConfigurationText.newline }
                }
            } else if let value = try Self.takeString(from: &rest) {
                literals.append(Literal(value: value, name: name, calls: calls))
            } else if Self.isInName(byte) {
                let word = rest.prefix(while: Self.isInName)
                name = String(decoding: word, as: UTF8.self)
                if ["function", "do", "if", "repeat"].contains(name) { depth += 1 }
                if ["end", "until"].contains(name) { depth -= 1 }
                if name == "return", depth == 0 { end = end ?? rest.startIndex }
                rest = rest.dropFirst(word.count)
            } else {
                if "({".utf8.contains(byte) { calls.append(name) }
                if ")}".utf8.contains(byte), calls.popLast() == nil {
                    throw .unparsable("a bracket closes nothing")
                }
                rest = rest.dropFirst()
            }
        }
        guard depth == 0, calls.isEmpty else { throw .unparsable("a block or a bracket is not closed") }
    }

    /// As the last statements that run.
    func appending(_ lines: [String]) -> Insertion {
        text.inserting(lines, at: end ?? text.bytes.count)
    }

    private static func isInName(_ byte: UInt8) -> Bool {
        let character = Character(Unicode.Scalar(byte))
        return character.isASCII && (character.isLetter || character.isNumber || "_.".contains(character))
    }

    private static func takeString(from rest: inout ArraySlice<UInt8>) throws(SetupError) -> String? {
        guard let quote = rest.first, "\"'".utf8.contains(quote) else {
            return try takeLongString(from: &rest)
        }
        rest = rest.dropFirst()
        var value: [UInt8] = []
        while let byte = rest.popFirst() {
            if byte == quote { return String(decoding: value, as: UTF8.self) }
            value.append(byte == UInt8(ascii: "\\") ? rest.popFirst() ?? byte : byte)
        }
        throw .unparsable("a string is not closed")
    }

    /// Takes "[[ ]]" or "[=[ ]=]", with any number of equals signs.
    private static func takeLongString(from rest: inout ArraySlice<UInt8>) throws(SetupError) -> String? {
        guard rest.first == UInt8(ascii: "[") else { return nil }
        let level = String(repeating: "=", count: rest.dropFirst().prefix { $0 == UInt8(ascii: "=") }.count)
        guard rest.starts(with: "[\(level)[".utf8) else { return nil }
        let inside = rest.dropFirst(level.count + 2)
        guard let close = inside.firstRange(of: "]\(level)]".utf8) else {
            throw .unparsable("a [\(level)[ is not closed")
        }
        rest = inside[close.upperBound...]
        return String(decoding: inside[..<close.lowerBound], as: UTF8.self)
    }
}
