import UprightLinux
import UprightModel
import UprightText

/// A sysfs value that is kept open and read again and again.
final class AttributeFile {
    /// A hub that does not answer blocks for 5 s and then returns 0 as if it were a reading.
    private static let readTimeout: Double = 4

    private let name: String
    private let file: FileDescriptor
    private var bytes: [UInt8] = Array(repeating: 0, count: 64)

    init(path: String) throws(ReadFailure) {
        name = Files.lastComponent(of: path)
        let failure = "cannot open \(name)"
        do { file = try FileDescriptor(path: path) } catch { throw ReadFailure(failure, error) }
    }

    func number() throws(ReadFailure) -> Double {
        try value(Self.number)
    }

    /// Reads the file and hands its bytes to a parser.
    func value<Value>(_ parse: (ArraySlice<UInt8>) -> Value?) throws(ReadFailure) -> Value {
        let start = Uptime.awake
        let count: Int
        do { count = try file.reread(into: &bytes) } catch { throw ReadFailure("cannot read \(name)", error) }
        guard Uptime.awake - start < Self.readTimeout else {
            throw ReadFailure("\(name) did not answer in time", cause: .timedOut)
        }
        guard count < bytes.count, let value = parse(bytes.prefix(count)) else {
            let text = String(decoding: bytes.prefix(count), as: UTF8.self).trimmed
            throw ReadFailure("\(name) holds \(text.quoted), which is no reading")
        }
        return value
    }

    /// Drivers give 32-bit values, and the largest of them stands for an error or an overflow.
    static func number(in bytes: ArraySlice<UInt8>) -> Double? {
        Double(decimal: bytes).flatMap { abs($0) < Double(Int32.max) ? $0 : nil }
    }
}
