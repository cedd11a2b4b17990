import Glibc

/// Standard output or error, unbuffered, so that a pipe gets each line at once.
package enum StandardStream: Int32, Sendable {
    case output = 1
    case error = 2

    package var isTerminal: Bool { isatty(rawValue) == 1 }

    package func write(_ text: String) throws(Errno) {
        try writeWhole(text.utf8, to: rawValue)
    }

    /// Writes a line where nothing could be done about a failure.
    package func print(_ line: String) {
        try? write(line + "\n")
    }

    /// Whether a write would return at once.
    package var hasRoom: Bool {
        var entry = pollfd(fd: rawValue, events: Int16(POLLOUT), revents: 0)
        return poll(&entry, 1, 0) == 1
    }

    /// Whether systemd connected this stream to the journal. Children inherit the variable, so it is checked.
    var isJournal: Bool {
        var status = stat()
        return fstat(rawValue, &status) == 0
            && Process.environment("JOURNAL_STREAM") == "\(status.st_dev):\(status.st_ino)"
    }
}
