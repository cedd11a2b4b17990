import Glibc
import UprightCDBus

/// The `DBUS_TYPE_*` codes, which Swift cannot import.
private enum TypeCode: Int32 {
    case end = 0
    case array = 0x61
    case bool = 0x62
    case double = 0x64
    case entry = 0x65
    case int32 = 0x69
    case objectPath = 0x6F
    case structure = 0x72
    case string = 0x73
    case uint64 = 0x74
    case uint32 = 0x75
    case variant = 0x76
}

/// The sizes at which decoding stops, at any depth.
struct DecodingLimits {
    enum Excess: Error {
        case array, string
    }

    static let unlimited: DecodingLimits = DecodingLimits(arrayLength: .max, stringBytes: .max)

    let arrayLength: Int
    let stringBytes: Int
}

extension DBusMessageIter {
    /// Decodes the remaining values, each by the type that it really has.
    mutating func readAll(atMost count: Int = .max, within limits: DecodingLimits)
        throws(DecodingLimits.Excess) -> [Value]
    {
        var values: [Value] = []
        // Most calls have two arguments at most, and so has an entry.
        values.reserveCapacity(2)
        while let value = try read(within: limits) {
            guard values.count < count else { throw .array }
            values.append(value)
            guard dbus_message_iter_next(&self) != 0 else { break }
        }
        return values
    }

    /// Nil at the end.
    private mutating func read(within limits: DecodingLimits) throws(DecodingLimits.Excess) -> Value? {
        switch TypeCode(rawValue: dbus_message_iter_get_arg_type(&self)) {
        case .bool: return .bool(readBasic().bool_val != 0)
        case .int32: return .int32(readBasic().i32)
        case .uint32: return .uint32(readBasic().u32)
        case .uint64: return .uint64(UInt64(readBasic().u64))
        case .double: return .double(readBasic().dbl)
        case .string:
            let text: UnsafeMutablePointer<CChar> = readBasic().str
            guard strlen(text) <= limits.stringBytes else { throw .string }
            return .string(String(cString: text))
        case .objectPath: return .objectPath(String(cString: readBasic().str))
        case .structure: return .structure(try readContents(within: limits))
        case .variant: return .variant(try readContents(within: limits).first ?? .other)
        case .entry:
            let pair = try readContents(within: limits)
            return .entry(pair[0], pair[1])
        case .array:
            guard let signature = dbus_message_iter_get_signature(&self) else { return .other }
            defer { dbus_free(signature) }
            let elements = try readContents(atMost: limits.arrayLength, within: limits)
            return .array(of: String(cString: signature + 1), elements)
        case .end: return nil
        case nil: return .other
        }
    }

    private mutating func readBasic() -> DBusBasicValue {
        var value = DBusBasicValue()
        dbus_message_iter_get_basic(&self, &value)
        return value
    }

    private mutating func readContents(atMost count: Int = .max, within limits: DecodingLimits)
        throws(DecodingLimits.Excess) -> [Value]
    {
        var inner = DBusMessageIter()
        dbus_message_iter_recurse(&self, &inner)
        return try inner.readAll(atMost: count, within: limits)
    }

    /// Encodes a value that is `isWellFormed`. Fails only for lack of memory.
    mutating func append(_ value: Value) -> Bool {
        switch value {
        case .bool(let flag): appendBasic(.bool, dbus_bool_t(flag ? 1 : 0))
        case .int32(let number): appendBasic(.int32, number)
        case .uint32(let number): appendBasic(.uint32, number)
        case .uint64(let number): appendBasic(.uint64, number)
        case .double(let number): appendBasic(.double, number)
        case .string(let text): text.withCString { appendBasic(.string, $0) }
        case .objectPath(let path): path.withCString { appendBasic(.objectPath, $0) }
        case .array(let element, let values): element.withCString { appendContainer(.array, $0, values) }
        case .structure(let fields): appendContainer(.structure, nil, fields)
        case .entry(let key, let value): appendContainer(.entry, nil, [key, value])
        case .variant(let inner):
            inner.signature.withCString { appendContainer(.variant, $0, CollectionOfOne(inner)) }
        case .other: false
        }
    }

    private mutating func appendBasic(_ type: TypeCode, _ value: some BitwiseCopyable) -> Bool {
        withUnsafePointer(to: value) { dbus_message_iter_append_basic(&self, type.rawValue, $0) != 0 }
    }

    private mutating func appendContainer(
        _ type: TypeCode, _ signature: UnsafePointer<CChar>?, _ values: some Sequence<Value>
    ) -> Bool {
        var inner = DBusMessageIter()
        guard dbus_message_iter_open_container(&self, type.rawValue, signature, &inner) != 0 else {
            return false
        }
        guard values.allSatisfy({ inner.append($0) }) else {
            dbus_message_iter_abandon_container(&self, &inner)
            return false
        }
        return dbus_message_iter_close_container(&self, &inner) != 0
    }
}

extension Value {
    /// Whether libdbus will take the value. It aborts the process on one that it will not.
    var isWellFormed: Bool {
        switch self {
        case .array, .structure, .entry:
            dbus_signature_validate_single(signature, nil) != 0 && hasWellFormedContents
        case .bool, .int32, .uint32, .uint64, .double, .string, .objectPath, .variant, .other:
            hasWellFormedContents
        }
    }

    private var hasWellFormedContents: Bool {
        switch self {
        case .bool, .int32, .uint32, .uint64, .double: true
        case .string(let text): !text.utf8.contains(0)
        case .objectPath(let path): dbus_validate_path(path, nil) != 0
        case .array(let element, let values):
            values.allSatisfy { $0.signature == element && $0.hasWellFormedContents }
        case .structure(let fields): fields.allSatisfy(\.hasWellFormedContents)
        case .entry(let key, let value): key.hasWellFormedContents && value.hasWellFormedContents
        case .variant(let inner): inner.isWellFormed
        case .other: false
        }
    }
}
