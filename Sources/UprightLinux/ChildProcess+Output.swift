import Glibc

extension ChildProcess {
    /// Runs a program to its end, and collects what it writes to standard output and to standard error.
    package static func run(_ command: [String]) throws(Errno) -> (
        status: Int32, output: String, errors: String
    ) {
        let child: ChildProcess
        let readers: [FileDescriptor]
        do {
            // The writing ends close with this block, or the pipes would never end.
            let (output, errors) = (try makePipe(), try makePipe())
            child = try ChildProcess(command, output: output.writer, errors: errors.writer)
            readers = [output.reader, errors.reader]
        }
        let texts = readToEnd(readers)
        return (child.wait(), texts[0], texts[1])
    }

    private static func makePipe() throws(Errno) -> (reader: FileDescriptor, writer: FileDescriptor) {
        var ends: [Int32] = [0, 0]
        try systemCall { pipe(&ends) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (FileDescriptor(owning: ends[0]), FileDescriptor(owning: ends[1]))
    }

    /// Side by side, because a program stops when any one pipe is full.
    private static func readToEnd(_ readers: [FileDescriptor]) -> [String] {
        var entries = readers.map { pollfd(fd: $0.rawValue, events: Int16(POLLIN), revents: 0) }
        var contents: [[UInt8]] = readers.map { _ in [] }
        var block = [UInt8](repeating: 0, count: 16384)
        while entries.contains(where: { $0.fd >= 0 }) {
            guard (try? systemCall { poll(&entries, nfds_t(readers.count), -1) }) != nil else { break }
            for index in readers.indices where entries[index].revents != 0 {
                let count = (try? readers[index].read(into: &block)) ?? 0
                contents[index] += block.prefix(count)
                if count == 0 { entries[index].fd = -1 }
            }
        }
        return contents.map { String(decoding: $0, as: UTF8.self) }
    }
}
