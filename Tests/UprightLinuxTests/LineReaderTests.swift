import Testing
import UprightFixtures
import UprightLinux

private func lines(_ bytes: [UInt8], fileLimit: Int64 = 1 << 20, lineLimit: Int = 100) throws -> [String] {
    let file = try TemporaryFile(bytes)
    var reader = try LineReader(path: file.path, fileLimit: fileLimit, lineLimit: lineLimit)
    var lines: [String] = []
    while let line = try reader.next() { lines.append(line) }
    return lines
}

private let text = "a é\r\n\r\nb"
private let littleEndian: [UInt8] = text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
private let bigEndian: [UInt8] = text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
private let savedForms: [[UInt8]] = [
    Array("a é\n\nb\n".utf8), Array("a é\r\rb\r".utf8), Array(text.utf8), Array(("\u{FEFF}" + text).utf8),
    [0xFF, 0xFE] + littleEndian, [0xFE, 0xFF] + bigEndian, littleEndian, bigEndian,
]

@Test(arguments: savedForms)
func everyWayOfSavingGivesTheSameLines(bytes: [UInt8]) throws {
    #expect(try lines(bytes) == ["a é", "", "b"])
}

@Test func linesCrossTheBlocksThatAreRead() throws {
    let written = (0..<9000).map { "line \($0)" }
    #expect(try lines(Array(written.joined(separator: "\r\n").utf8)) == written)
}

@Test func limitsAreEnforced() {
    let bytes = [UInt8](repeating: 0x61, count: 101)
    #expect(throws: LineReader.Failure.lineTooLong(limit: 100)) { try lines(bytes) }
    #expect(throws: LineReader.Failure.fileTooLarge(limit: 50)) { try lines(bytes, fileLimit: 50) }
}

@Test func aFileWithoutEndIsRefused() {
    #expect(throws: LineReader.Failure.fileTooLarge(limit: 50)) {
        try LineReader(path: "/dev/zero", fileLimit: 50, lineLimit: 100)
    }
}

@Test(arguments: ["a", "é", "\u{1F600}"])
func aLinesLimitCountsCharacters(character: String) throws {
    let line = String(repeating: character, count: 100)
    #expect(try lines(Array(("\u{FEFF}" + line).utf8)) == [line])
    #expect(throws: LineReader.Failure.lineTooLong(limit: 100)) { try lines(Array((line + character).utf8)) }
}

@Test func anInvalidByteSpoilsOnlyItself() throws {
    #expect(try lines([0x61, 0xE9, 0x0A, 0x62]) == ["a\u{FFFD}", "b"])
}
