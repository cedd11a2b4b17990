import UprightText

/// Reading what a desktop's tool writes.
extension JSON {
    /// Nil unless the text is one JSON value.
    init?(parsing text: String) {
        var reader = Reader(rest: ArraySlice(text.unicodeScalars))
        guard let value = reader.value(depth: 0), reader.rest.allSatisfy(\.properties.isWhitespace) else {
            return nil
        }
        self = value
    }

    subscript(key: String) -> JSON? {
        if case .object(let fields) = self { fields.first { $0.key == key }?.value } else { nil }
    }

    var text: String? {
        if case .string(let text) = self { text } else { nil }
    }

    var flag: Bool? {
        if case .bool(let flag) = self { flag } else { nil }
    }
}

private struct Reader {
    private static let depthLimit: Int = 64
    private static let escapes: [Unicode.Scalar: UInt16] = [
        "\"": 0x22, "\\": 0x5C, "/": 0x2F, "b": 0x08, "f": 0x0C, "n": 0x0A, "r": 0x0D, "t": 0x09,
    ]

    var rest: ArraySlice<Unicode.Scalar>

    mutating func value(depth: Int) -> JSON? {
        guard depth < Self.depthLimit else { return nil }
        if take("[") { return items(until: "]") { $0.value(depth: depth + 1) }.map(JSON.array) }
        if take("{") {
            return items(until: "}") { reader -> (key: String, value: JSON)? in
                guard reader.take("\""), let key = reader.string(), reader.take(":") else { return nil }
                return reader.value(depth: depth + 1).map { (key, $0) }
            }.map(JSON.object)
        }
        if take("\"") { return string().map(JSON.string) }
        let word = rest.prefix { !",]}".unicodeScalars.contains($0) }
        rest.removeFirst(word.count)
        return switch String(String.UnicodeScalarView(word)).trimmed {
        case "null": .null
        case "true": .bool(true)
        case "false": .bool(false)
        case let number: Double(number).map(JSON.number)
        }
    }

    private mutating func items<Item>(until end: Unicode.Scalar, _ item: (inout Reader) -> Item?) -> [Item]? {
        var items: [Item] = []
        while !take(end) {
            guard items.isEmpty || take(","), let next = item(&self) else { return nil }
            items.append(next)
        }
        return items
    }

    /// The rest of a string whose opening quote has been taken.
    private mutating func string() -> String? {
        var units: [UInt16] = []
        while let scalar = rest.popFirst() {
            if scalar == "\"" { return String(decoding: units, as: UTF16.self) }
            guard scalar == "\\" else {
                units += scalar.utf16
                continue
            }
            guard let unit = escape() else { return nil }
            units.append(unit)
        }
        return nil
    }

    private mutating func escape() -> UInt16? {
        guard let letter = rest.popFirst() else { return nil }
        guard letter == "u" else { return Self.escapes[letter] }
        defer { rest = rest.dropFirst(4) }
        return UInt16(String(String.UnicodeScalarView(rest.prefix(4))), radix: 16)
    }

    private mutating func take(_ scalar: Unicode.Scalar) -> Bool {
        rest = rest.drop(while: \.properties.isWhitespace)
        guard rest.first == scalar else { return false }
        rest.removeFirst()
        return true
    }
}
