import FoundationEssentials

/// A JSON value to write. An absent value is written as null, where `Encodable` would omit its field.
enum JSON: Encodable, Equatable, Sendable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([String: JSON])

    init(_ text: String?) { self = text.map(JSON.string) ?? .null }
    init(_ number: Double?) { self = number.flatMap { $0.isFinite ? .number($0) : nil } ?? .null }
    init(_ flag: Bool?) { self = flag.map(JSON.bool) ?? .null }
    init(_ texts: [String]) { self = .array(texts.map(JSON.string)) }

    /// On one line.
    var line: String { text([]) }

    /// With a field on each line, for people.
    var indented: String { text(.prettyPrinted) }

    func encode(to encoder: any Encoder) throws {
        switch self {
        case .null: try Bool?.none.encode(to: encoder)
        case .bool(let flag): try flag.encode(to: encoder)
        case .number(let number): try number.encode(to: encoder)
        case .string(let text): try text.encode(to: encoder)
        case .array(let values): try values.encode(to: encoder)
        case .object(let fields): try fields.encode(to: encoder)
        }
    }

    /// All in ASCII, so that no outside text can act on a terminal. The encoder escapes only C0 controls.
    private func text(_ format: JSONEncoder.OutputFormatting) -> String {
        let encoder = JSONEncoder()
        encoder.outputFormatting = [format, .sortedKeys, .withoutEscapingSlashes]
        return String(decoding: (try? encoder.encode(self)) ?? Data(), as: UTF8.self).utf16.map { unit in
            unit < 0x7F
                ? String(Unicode.Scalar(UInt8(unit)))
                : "\\u" + String(0x10000 + Int(unit), radix: 16).dropFirst()
        }.joined()
    }
}

extension JSON: ExpressibleByDictionaryLiteral {
    init(dictionaryLiteral fields: (String, JSON)...) {
        self = .object(Dictionary(uniqueKeysWithValues: fields))
    }
}
