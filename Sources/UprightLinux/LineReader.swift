/// Reads a text file line by line in constant memory, however an editor saved it: UTF-8 or UTF-16,
/// with or without a byte-order mark, and with lines that end in LF, CRLF or CR.
package struct LineReader {
    package enum Failure: Error, Equatable, CustomStringConvertible {
        case unreadable(Errno)
        case fileTooLarge(limit: Int64)
        case lineTooLong(limit: Int)

        package var description: String {
            switch self {
            case .unreadable(let errno): errno.description
            case .fileTooLarge(let limit): "the file is larger than the limit of \(limit) bytes"
            case .lineTooLong(let limit): "the line is longer than the limit of \(limit) characters"
            }
        }
    }

    private enum Encoding { case utf8, utf16LittleEndian, utf16BigEndian }

    /// The number of the line that was read last, from 1.
    package private(set) var lineNumber: Int = 0

    private let file: FileDescriptor
    private let fileLimit: Int64
    private let lineLimit: Int
    private var encoding: Encoding = .utf8
    private var block: [UInt8] = Array(repeating: 0, count: 16384)
    private var unread: Range<Int> = 0..<0
    private var bytesRead: Int64 = 0
    private var followsReturn: Bool = false
    private var units: [UInt16] = []

    package init(path: String, fileLimit: Int64, lineLimit: Int) throws(Failure) {
        do {
            file = try FileDescriptor(path: path)
        } catch {
            throw .unreadable(error)
        }
        self.fileLimit = fileLimit
        self.lineLimit = lineLimit
        guard file.size ?? 0 <= fileLimit else { throw .fileTooLarge(limit: fileLimit) }
        try refill()
        detectEncoding()
    }

    /// The next line without its ending, or nil after the last. Invalid bytes become U+FFFD.
    package mutating func next() throws(Failure) -> String? {
        units.removeAll(keepingCapacity: true)
        var unit = try nextUnit()
        if followsReturn, unit == 0x0A { unit = try nextUnit() }
        guard unit != nil else { return nil }
        lineNumber += 1
        while let current = unit, current != 0x0A, current != 0x0D {
            guard units.count < lineLimit else { throw .lineTooLong(limit: lineLimit) }
            units.append(current)
            unit = try nextUnit()
        }
        followsReturn = unit == 0x0D
        guard encoding == .utf8 else { return String(decoding: units, as: UTF16.self) }
        return String(unsafeUninitializedCapacity: units.count) { bytes in
            for (index, unit) in units.enumerated() { bytes[index] = UInt8(truncatingIfNeeded: unit) }
            return units.count
        }
    }

    private mutating func detectEncoding() {
        let start = block[unread]
        if start.starts(with: [0xEF, 0xBB, 0xBF]) {
            unread.removeFirst(3)
        } else if start.starts(with: [0xFF, 0xFE]) || start.starts(with: [0xFE, 0xFF]) {
            encoding = start[0] == 0xFF ? .utf16LittleEndian : .utf16BigEndian
            unread.removeFirst(2)
        } else if start.count >= 2, (start[0] == 0) != (start[1] == 0) {
            // UTF-16 without a mark: our files start with ASCII, so one byte of the two is zero.
            encoding = start[1] == 0 ? .utf16LittleEndian : .utf16BigEndian
        }
    }

    private mutating func nextUnit() throws(Failure) -> UInt16? {
        guard let first = try nextByte() else { return nil }
        if encoding == .utf8 { return first }
        guard let second = try nextByte() else { return nil }
        return encoding == .utf16LittleEndian ? second << 8 | first : first << 8 | second
    }

    private mutating func nextByte() throws(Failure) -> UInt16? {
        if unread.isEmpty { try refill() }
        return unread.popFirst().map { UInt16(block[$0]) }
    }

    private mutating func refill() throws(Failure) {
        do {
            unread = try 0..<file.read(into: &block)
        } catch {
            throw .unreadable(error)
        }
        bytesRead += Int64(unread.count)
        guard bytesRead <= fileLimit else { throw .fileTooLarge(limit: fileLimit) }
    }
}
