import Glibc
import UprightLinux

/// A file with the given contents, which removes itself.
package final class TemporaryFile {
    package let path: String

    package init(_ bytes: some Sequence<UInt8>) throws(Errno) {
        var template = Array("/tmp/upright-XXXXXX".utf8CString)
        let descriptor = try systemCall { mkstemp(&template) }
        defer { close(descriptor) }
        path = String(decoding: template.dropLast().map(UInt8.init), as: UTF8.self)
        let contents = Array(bytes)
        guard write(descriptor, contents, contents.count) == contents.count else { throw .current }
    }

    deinit {
        unlink(path)
    }
}
