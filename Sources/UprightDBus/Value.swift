/// A D-Bus value with its type.
package enum Value: Hashable, Sendable {
    case bool(Bool)
    case int32(Int32)
    case uint32(UInt32)
    case uint64(UInt64)
    case double(Double)
    case string(String)
    case objectPath(String)
    /// The elements' signature is given because an empty array has a type too.
    case array(of: String, [Value])
    case structure([Value])
    indirect case entry(Value, Value)
    indirect case variant(Value)
    /// A received value of a type that no interface of ours uses. It cannot be sent.
    case other

    package static func strings(_ strings: [String]) -> Value {
        .array(of: "s", strings.map(Value.string))
    }

    /// An `a{sv}`, in the order given.
    package static func dictionary(_ pairs: [(key: String, value: Value)]) -> Value {
        .array(of: "{sv}", pairs.map { .entry(.string($0.key), .variant($0.value)) })
    }

    package var signature: String {
        switch self {
        case .bool: "b"
        case .int32: "i"
        case .uint32: "u"
        case .uint64: "t"
        case .double: "d"
        case .string: "s"
        case .objectPath: "o"
        case .array(let element, _): "a" + element
        case .structure(let fields): "(" + fields.map(\.signature).joined() + ")"
        case .entry(let key, let value): "{" + key.signature + value.signature + "}"
        case .variant: "v"
        case .other: "?"
        }
    }
}

/// Readers that look through variants, and give nil for a value of another type.
extension Value {
    private var content: Value {
        if case .variant(let inner) = self { inner.content } else { self }
    }

    package var asBool: Bool? {
        if case .bool(let value) = content { value } else { nil }
    }

    package var asInt32: Int32? {
        if case .int32(let value) = content { value } else { nil }
    }

    package var asUInt32: UInt32? {
        if case .uint32(let value) = content { value } else { nil }
    }

    package var asUInt64: UInt64? {
        if case .uint64(let value) = content { value } else { nil }
    }

    package var asDouble: Double? {
        if case .double(let value) = content { value } else { nil }
    }

    package var asString: String? {
        if case .string(let value) = content { value } else { nil }
    }

    /// The elements of an array, or the fields of a structure.
    package var asList: [Value]? {
        switch content {
        case .array(_, let values), .structure(let values): values
        default: nil
        }
    }

    package var asStrings: [String]? {
        asList?.compactMap(\.asString)
    }

    package var asDictionary: [String: Value]? {
        asList?.reduce(into: [:]) { dictionary, element in
            if case .entry(.string(let key), let value) = element { dictionary[key] = value.content }
        }
    }
}
