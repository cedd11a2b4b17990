import Glibc

/// A file that is written piece by piece, and holds only whole pieces at any time.
///
/// Until the first piece comes, a file that was there keeps its contents.
package struct GrowingFile {
    private let path: String
    private let file: FileDescriptor
    private let isNew: Bool
    private var length: Int = 0

    /// A new file is for its owner alone, who under sudo is the user who asked.
    package init(path: String, mayReplace: Bool) throws(Errno) {
        self.path = path
        let flags = O_WRONLY | O_CLOEXEC | O_NOCTTY
        let created = open(path, flags | O_CREAT | O_EXCL, 0o600)
        isNew = created >= 0
        guard isNew || errno == EEXIST && mayReplace else { throw .current }
        file = FileDescriptor(owning: isNew ? created : try systemCall { open(path, flags) })
        if isNew, Process.isRoot, let user = Process.environment("SUDO_UID").flatMap({ uid_t($0) }),
            let group = Process.environment("SUDO_GID").flatMap({ gid_t($0) })
        {
            _ = fchown(file.rawValue, user, group)
        }
    }

    package mutating func append(_ piece: String) throws(Errno) {
        if length == 0 { dropPartialPiece() }
        do {
            try file.write(piece)
        } catch {
            dropPartialPiece()
            throw error
        }
        length += piece.utf8.count
    }

    /// Removes the file if it was made for nothing.
    package func removeIfUnused() {
        if isNew, length == 0 { unlink(path) }
    }

    /// A pipe cannot be cut, and need not be.
    private func dropPartialPiece() {
        _ = ftruncate(file.rawValue, off_t(length))
    }
}
