import UprightText

/// A JSON value to write. An object keeps the order of its fields.
enum JSON: Sendable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object([(key: String, value: JSON)])

    init(_ text: String?) {
        self = text.map(JSON.string) ?? .null
    }

    init(_ number: Double?) {
        self = number.map(JSON.number) ?? .null
    }

    init(_ flag: Bool?) {
        self = flag.map(JSON.bool) ?? .null
    }

    init(_ texts: [String]) {
        self = .array(texts.map(JSON.string))
    }

    /// On one line.
    var line: String { text(indent: nil) }

    /// With a field on each line, for people.
    var indented: String { text(indent: "") }

    private func text(indent: String?) -> String {
        let inner = indent.map { $0 + "  " }
        func list(_ open: String, _ items: [String], _ close: String) -> String {
            guard let indent, let inner, !items.isEmpty else {
                return open + items.joined(separator: ", ") + close
            }
            return open + "\n" + items.map { inner + $0 }.joined(separator: ",\n") + "\n" + indent + close
        }
        return switch self {
        case .null: "null"
        case .bool(let flag): String(flag)
        case .number(let number): number.isFinite ? number.compact : "null"
        case .string(let text): Self.literal(text)
        case .array(let values): list("[", values.map { $0.text(indent: inner) }, "]")
        case .object(let fields):
            list("{", fields.map { Self.literal($0.key) + ": " + $0.value.text(indent: inner) }, "}")
        }
    }

    /// All in ASCII, so that no outside text can act on a terminal.
    private static func literal(_ text: String) -> String {
        let pieces = text.utf16.map { unit in
            switch unit {
            case 0x22: "\\\""
            case 0x5C: "\\\\"
            case 0x20..<0x7F: String(Unicode.Scalar(UInt8(unit)))
            default: "\\u" + String(0x10000 + Int(unit), radix: 16).dropFirst()
            }
        }
        return "\"" + pieces.joined() + "\""
    }
}

extension JSON: ExpressibleByDictionaryLiteral {
    init(dictionaryLiteral fields: (String, JSON)...) {
        self = .object(fields.map { (key: $0.0, value: $0.1) })
    }
}
