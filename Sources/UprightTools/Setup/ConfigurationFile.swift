import Glibc
import UprightLinux

/// A file in which a desktop keeps its owner's settings.
struct ConfigurationFile {
    /// Bytes.
    private static let sizeLimit: Int64 = 4 << 20

    let path: String
    /// What a new file starts with, so that the desktop keeps its defaults. Nil if no new one may be made.
    var seed: [UInt8]? = []
    /// Whether a hard link to it may be left with the old contents.
    var mayLeaveHardLinks: Bool = false

    var exists: Bool { Files.exists(path) }

    /// The contents, or else the seed.
    func read() throws(SetupError) -> ConfigurationText {
        guard exists else {
            guard let seed else { throw SetupError("it does not exist") }
            return ConfigurationText(bytes: seed)
        }
        let bytes: [UInt8]
        do {
            bytes = try Files.contents(of: path, limit: Self.sizeLimit)
        } catch {
            throw SetupError(
                error == .invalidArgument ? "it is no regular file" : "it cannot be read: \(error)")
        }
        guard !bytes.contains(0) else { throw .unparsable("it is not text") }
        return ConfigurationText(bytes: bytes)
    }

    /// The folders that writing would make, the innermost first.
    var missingFolders: [String] {
        let target = (try? Files.destination(of: path)) ?? path
        return Array(Files.ancestors(of: target).dropFirst().prefix { !$0.isEmpty && !Files.exists($0) })
    }

    /// Replaces the contents in one step, through a symbolic link.
    func write(_ bytes: [UInt8]) throws(SetupError) {
        var status = stat()
        let isThere = stat(path, &status) == 0
        guard status.st_nlink < 2 || mayLeaveHardLinks else {
            throw SetupError("it has a hard link, which would keep the old contents")
        }
        do throws(Errno) {
            // Replacing a file needs no leave to write to it, but a read-only one is meant to stay as it is.
            if isThere {
                guard status.st_mode & S_IWUSR != 0 else { throw .permissionDenied }
                try Files.checkWritable(path)
            }
            for folder in missingFolders.reversed() { try Files.makeDirectory(folder) }
            try Files.replace(path, with: bytes)
        } catch {
            throw SetupError("it cannot be written: \(error)")
        }
    }

    /// Removes the file and not a link to it, and then those of the folders that are empty.
    func remove(with folders: [String]) throws(SetupError) {
        do {
            try Files.remove(Files.destination(of: path))
        } catch {
            throw SetupError("it cannot be removed: \(error)")
        }
        for folder in folders { rmdir(folder) }
    }
}
