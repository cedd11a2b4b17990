import UprightLinux

/// The files in `Tests/Released`, which commit 4f23564 saved or read. They must keep opening, unedited.
package enum ReleasedFile {
    /// The ways to save text that the release reads.
    package enum Encoding: CaseIterable, Sendable {
        case utf8, utf8WithMark, latin1Comment
        case utf16LittleEndian, utf16LittleEndianWithMark, utf16BigEndian, utf16BigEndianWithMark
    }

    package static let lineEndings: [String] = ["\n", "\r\n", "\r"]

    package static func path(_ name: String) -> String { Repository.path("Tests/Released/" + name) }

    /// A copy, as an editor would save it.
    package static func copy(of name: String, in encoding: Encoding, ending: String) throws -> TemporaryFile {
        let text = try Repository.lines(of: "Tests/Released/" + name).map { $0 + ending }.joined()
        let marked = "\u{FEFF}" + text
        func bytes(_ text: String, _ order: (UInt16) -> UInt16) -> [UInt8] {
            text.utf16.flatMap { withUnsafeBytes(of: order($0), Array.init) }
        }
        let contents: [UInt8] =
            switch encoding {
            case .utf8: Array(text.utf8)
            case .utf8WithMark: Array(marked.utf8)
            case .latin1Comment: Array("# caf".utf8) + [0xE9] + Array((ending + text).utf8)
            case .utf16LittleEndian: bytes(text, \.littleEndian)
            case .utf16LittleEndianWithMark: bytes(marked, \.littleEndian)
            case .utf16BigEndian: bytes(text, \.bigEndian)
            case .utf16BigEndianWithMark: bytes(marked, \.bigEndian)
            }
        return try TemporaryFile(contents)
    }
}
