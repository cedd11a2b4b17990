/// Reads a text file line by line, in constant memory. Lines end in LF, CRLF or CR.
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

    /// The number of the line that was read last, from 1.
    package private(set) var lineNumber: Int = 0

    private let file: FileDescriptor
    private let limit: (bytes: Int64, scalars: Int)
    /// Where each byte of a code unit goes: one byte for UTF-8, two for UTF-16.
    private var shifts: [UInt16] = [0]
    private var unread: ArraySlice<UInt8> = []
    private var bytesRead: Int64 = 0
    private var followsReturn: Bool = false

    /// Opens a file of at most `fileLimit` bytes, with lines of at most `lineLimit` Unicode scalars.
    package init(path: String, fileLimit: Int64, lineLimit: Int) throws(Failure) {
        // A FIFO's writer is awaited in poll, since a preloaded library may block signals during open.
        do { file = try FileDescriptor(path: path, .readWithoutWaiting) } catch { throw .unreadable(error) }
        limit = (fileLimit, lineLimit)
        try refill()
        // Files saved as UTF-16 must keep opening. They start with a byte-order mark, or with ASCII.
        switch (unread.first ?? 1, unread.dropFirst().first ?? 1) {
        case (0xFF, 0xFE), (1..., 0): shifts = [0, 8]
        case (0xFE, 0xFF), (0, 1...): shifts = [8, 0]
        default: break
        }
    }

    /// The next line without its ending, or nil after the last. Invalid bytes become U+FFFD.
    package mutating func next() throws(Failure) -> String? {
        var unit = try nextUnit()
        if followsReturn, unit == 0x0A { unit = try nextUnit() }
        guard unit != nil else { return nil }
        lineNumber += 1
        var units: [UInt16] = []
        while let current = unit, current != 0x0A, current != 0x0D, units.count / 4 <= limit.scalars {
            units.append(current)
            unit = try nextUnit()
        }
        followsReturn = unit == 0x0D
        let line =
            shifts.count == 1
            ? String(decoding: units.map { UInt8($0) }, as: UTF8.self)
            : String(decoding: units, as: UTF16.self)
        let scalars = line.unicodeScalars.dropFirst(line.unicodeScalars.first == "\u{FEFF}" ? 1 : 0)
        guard scalars.count <= limit.scalars else { throw .lineTooLong(limit: limit.scalars) }
        return String(scalars)
    }

    private mutating func nextUnit() throws(Failure) -> UInt16? {
        var unit: UInt16 = 0
        for shift in shifts {
            if unread.isEmpty { try refill() }
            guard let byte = unread.popFirst() else { return nil }
            unit |= UInt16(byte) << shift
        }
        return unit
    }

    private mutating func refill() throws(Failure) {
        var block = [UInt8](repeating: 0, count: 16384)
        while !file.wait(seconds: .infinity) {}
        let count: Int
        do { count = try file.read(into: &block) } catch { throw .unreadable(error) }
        unread = block[..<count]
        bytesRead += Int64(count)
        guard max(file.size ?? 0, bytesRead) <= limit.bytes else { throw .fileTooLarge(limit: limit.bytes) }
    }
}
