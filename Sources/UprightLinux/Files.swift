import Glibc
import UprightText

/// Small files and directories, by path.
package enum Files {
    package static func exists(_ path: String) -> Bool {
        access(path, F_OK) == 0
    }

    /// The first page of a file, which is all of a sysfs attribute, without surrounding white space.
    package static func attribute(_ path: String) throws(Errno) -> String {
        var page = [UInt8](repeating: 0, count: 4096)
        let count = try FileDescriptor(path: path).read(into: &page)
        return String(decoding: page.prefix(count).prefix { $0 != 0 }, as: UTF8.self).trimmed
    }

    package static func setAttribute(_ path: String, to value: String) throws(Errno) {
        try FileDescriptor(path: path, .overwrite).write(value + "\n")
    }

    /// A whole file. It throws `invalidArgument` for one that is not regular, and `tooLarge` past the limit in bytes.
    package static func contents(of path: String, limit: Int64) throws(Errno) -> [UInt8] {
        let file = try FileDescriptor(path: path, .readWithoutWaiting)
        guard let size = file.size else { throw .invalidArgument }
        guard size <= limit else { throw .tooLarge }
        var bytes: [UInt8] = []
        var block = [UInt8](repeating: 0, count: 65536)
        while case let count = try file.read(into: &block), count > 0 { bytes += block.prefix(count) }
        return bytes
    }

    /// The names in a directory, sorted. A directory that cannot be read is empty.
    package static func names(in path: String) -> [String] {
        guard let directory = opendir(path) else { return [] }
        defer { closedir(directory) }
        var names: [String] = []
        while let entry = readdir(directory) {
            // An entry can be shorter than its type, so the name is read in place.
            guard let start = entry.pointer(to: \.d_name) else { continue }
            let name = String(cString: UnsafeRawPointer(start).assumingMemoryBound(to: CChar.self))
            if name != ".", name != ".." { names.append(name) }
        }
        return names.sorted()
    }
}
