import Glibc
import Linux
import Text

/// A hwdb file of the machine's owner.
struct HwdbFile: Equatable {
    struct Failure: Error, Equatable, CustomStringConvertible {
        let description: String
    }

    static let localDirectory: String = "/etc/udev/hwdb.d"
    /// Bytes. systemd's own file of all known sensors has 40 kB.
    static let sizeLimit: Int64 = 4 << 20

    let path: String

    /// The file that systemd names for local sensor entries.
    static func sensors(in directory: String = localDirectory) -> HwdbFile {
        HwdbFile(path: directory + "/61-sensor-local.hwdb")
    }

    /// The files that systemd reads from a directory. A later one overrides an earlier one.
    static func all(in directory: String = localDirectory) -> [HwdbFile] {
        Files.names(in: directory).filter { $0.hasSuffix(".hwdb") && !$0.hasPrefix(".") }
            .map { HwdbFile(path: directory + "/" + $0) }
    }

    /// The contents, which are empty if the file is missing or a link to /dev/null.
    func read() throws(Failure) -> HwdbText {
        if !Files.exists(path) || target == "/dev/null" { return HwdbText([]) }
        var bytes: [UInt8] = []
        do throws(Errno) {
            let file = try FileDescriptor(path: path, .readWithoutWaiting)
            guard let size = file.size else { throw .invalidArgument }
            guard size <= Self.sizeLimit else { throw .tooLarge }
            var block = [UInt8](repeating: 0, count: 65536)
            while case let count = try file.read(into: &block), count > 0 { bytes += block.prefix(count) }
        } catch .invalidArgument {
            throw failure("read", "it is not a regular file")
        } catch .tooLarge {
            throw failure("read", "it is larger than the limit of \(Self.sizeLimit >> 20) MiB")
        } catch {
            throw failure("read", error.description)
        }
        return HwdbText(bytes)
    }

    /// Replaces the contents in one step, keeping the owner, the mode and a symbolic link.
    ///
    /// With no contents left, a plain file is removed.
    func write(_ text: HwdbText) throws(Failure) {
        var old = stat()
        let exists = stat(path, &old) == 0
        guard !exists || old.st_mode & S_IFMT == S_IFREG else {
            throw failure("write", "it is not a regular file")
        }
        var link = stat()
        let isLink = lstat(path, &link) == 0 && link.st_mode & S_IFMT == S_IFLNK
        do throws(Errno) {
            if text.bytes.isEmpty, !isLink {
                if exists { try systemCall { unlink(path) } }
            } else {
                try replace(target, with: text.bytes, like: exists ? old : nil)
            }
        } catch {
            throw failure("write", error.description)
        }
    }

    private var target: String {
        guard let resolved = realpath(path, nil) else { return path }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    private func replace(_ target: String, with bytes: [UInt8], like old: stat?) throws(Errno) {
        // Its name does not end in ".hwdb", so systemd would not read one that a crash left.
        var name = Array((target + ".XXXXXX").utf8CString)
        let file = FileDescriptor(owning: try systemCall { mkstemp(&name) })
        do throws(Errno) {
            var rest = bytes[...]
            while !rest.isEmpty {
                rest.removeFirst(try systemCall { Glibc.write(file.rawValue, Array(rest), rest.count) })
            }
            if let old { try systemCall { fchown(file.rawValue, old.st_uid, old.st_gid) } }
            try systemCall { fchmod(file.rawValue, (old?.st_mode ?? 0o644) & 0o777) }
            try systemCall { fsync(file.rawValue) }
            try systemCall { rename(name, target) }
        } catch {
            unlink(name)
            throw error
        }
    }

    private func failure(_ verb: String, _ cause: String) -> Failure {
        Failure(description: "cannot \(verb) \(path.printable): \(cause).")
    }
}
