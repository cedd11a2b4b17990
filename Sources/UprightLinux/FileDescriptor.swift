import Glibc

/// An open file, which closes itself.
package final class FileDescriptor: Sendable {
    package enum Access {
        case read
        /// For device nodes and pipes: neither opening nor reading waits.
        case readWithoutWaiting
        /// Replaces the contents of a file that exists.
        case overwrite
    }

    package let rawValue: Int32

    package init(owning rawValue: Int32) {
        self.rawValue = rawValue
    }

    package convenience init(path: String, _ access: Access = .read) throws(Errno) {
        let flags =
            switch access {
            case .read: O_RDONLY
            case .readWithoutWaiting: O_RDONLY | O_NONBLOCK
            case .overwrite: O_WRONLY | O_TRUNC
            }
        self.init(owning: try systemCall { open(path, flags | O_CLOEXEC | O_NOCTTY) })
    }

    deinit {
        close(rawValue)
    }

    /// The size in bytes, or nil for what is no regular file.
    package var size: Int64? {
        var status = stat()
        guard fstat(rawValue, &status) == 0, status.st_mode & S_IFMT == S_IFREG else { return nil }
        return Int64(status.st_size)
    }

    /// Fills the start of `buffer` and returns the count of bytes, which is 0 at the end of the file.
    package func read(into buffer: inout [UInt8]) throws(Errno) -> Int {
        try systemCall { Glibc.read(rawValue, &buffer, buffer.count) }
    }

    /// Reads from the start, which makes sysfs produce a fresh value.
    package func reread(into buffer: inout [UInt8]) throws(Errno) -> Int {
        try systemCall { pread(rawValue, &buffer, buffer.count, 0) }
    }

    package func write(_ text: String) throws(Errno) {
        try writeWhole(text.utf8, to: rawValue)
    }
}

func writeWhole(_ bytes: some Sequence<UInt8>, to descriptor: Int32) throws(Errno) {
    var rest = ArraySlice(bytes)
    while !rest.isEmpty {
        rest.removeFirst(
            try systemCall { rest.withUnsafeBytes { write(descriptor, $0.baseAddress, $0.count) } })
    }
}
