import Glibc

extension ChildProcess {
    /// Runs a program to its end, and collects what it writes to standard output and to standard error.
    ///
    /// - Returns: No status if it was still running after `timeout` seconds, and was killed.
    package static func run(_ command: [String], timeout: Double) throws(Errno) -> (
        status: Int32?, output: String, errors: String
    ) {
        let child: ChildProcess
        let readers: [FileDescriptor]
        do {
            // The writing ends close with this block, or the pipes would never end.
            let (output, errors) = (try makePipe(), try makePipe())
            child = try ChildProcess(command, output: output.writer, errors: errors.writer)
            readers = [output.reader, errors.reader]
        }
        // Both are read at once, because a program blocks when either pipe is full.
        let loop = EventLoop()
        var contents: [[UInt8]] = [[], []]
        var watches: [Int: EventLoop.Watch] = [:]
        var block = [UInt8](repeating: 0, count: 16384)
        for (index, reader) in readers.enumerated() {
            watches[index] = loop.watch(reader.rawValue) { _ in
                let count = (try? reader.read(into: &block)) ?? 0
                contents[index] += block.prefix(count)
                if count == 0 { watches.removeValue(forKey: index)?.cancel() }
            }
        }
        let deadline = Uptime.awake + timeout
        loop.run(for: timeout) { watches.isEmpty }
        for watch in watches.values { watch.cancel() }
        let status = child.wait(until: deadline)
        if status == nil {
            child.kill()
            // One that is stuck in the kernel does not die even of that.
            _ = child.wait(until: Uptime.awake + 1)
        }
        let texts = contents.map { String(decoding: $0, as: UTF8.self) }
        return (status, texts[0], texts[1])
    }

    private static func makePipe() throws(Errno) -> (reader: FileDescriptor, writer: FileDescriptor) {
        var ends: [Int32] = [0, 0]
        try systemCall { pipe(&ends) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        return (FileDescriptor(owning: ends[0]), FileDescriptor(owning: ends[1]))
    }

    private func wait(until deadline: Double) -> Int32? {
        while true {
            if let status = statusIfEnded() { return status }
            guard Uptime.awake < deadline else { return nil }
            usleep(1000)
        }
    }
}
