import UprightText

/// The light sensors of a MacBook, as a percentage of their range.
final class AppleSMCSource: SampleSource {
    private let file: AttributeFile

    init(path: String) throws(ReadFailure) {
        file = try AttributeFile(path: path)
    }

    func read(at time: Double) throws(ReadFailure) -> Double? {
        try file.value(Self.percentage)
    }

    /// Reads "(left,right)". A hand can cover one, so the brighter counts.
    static func percentage(in bytes: ArraySlice<UInt8>) -> Double? {
        guard bytes.first == UInt8(ascii: "("), let comma = bytes.firstIndex(of: UInt8(ascii: ",")),
            let end = bytes[comma...].firstIndex(of: UInt8(ascii: ")")),
            let left = AttributeFile.number(in: bytes[..<comma].dropFirst()),
            let right = AttributeFile.number(in: bytes[comma..<end].dropFirst()), min(left, right) >= 0
        else { return nil }
        return min(max(left, right), 255) / 255 * 100
    }
}
