import Glibc
import UprightLinux

/// A directory that removes itself with all that is in it.
package final class TemporaryTree {
    package let path: String

    package init() throws(Errno) {
        var template = Array("/tmp/upright-XXXXXX".utf8CString)
        guard mkdtemp(&template) != nil else { throw .current }
        path = String(decoding: template.dropLast().map(UInt8.init), as: UTF8.self)
    }

    deinit {
        Self.remove(path)
    }

    /// Makes a file, and the directories above it.
    package func write(_ bytes: some Sequence<UInt8>, to name: String) throws(Errno) {
        let descriptor = try systemCall { creat(prepare(name), 0o644) }
        defer { close(descriptor) }
        let contents = Array(bytes)
        guard Glibc.write(descriptor, contents, contents.count) == contents.count else { throw .current }
    }

    package func link(_ name: String, to target: String) throws(Errno) {
        try systemCall { symlink(target, prepare(name)) }
    }

    private func prepare(_ name: String) -> String {
        name.split(separator: "/").reduce(path) { parent, part in
            mkdir(parent, 0o755)
            return parent + "/" + part
        }
    }

    private static func remove(_ path: String) {
        guard unlink(path) != 0 else { return }
        for name in Files.names(in: path) { remove(path + "/" + name) }
        rmdir(path)
    }
}
