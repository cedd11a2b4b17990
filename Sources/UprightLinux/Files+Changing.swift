import Glibc

extension Files {
    /// Throws the reason that this process may not write there.
    package static func checkWritable(_ path: String) throws(Errno) {
        try systemCall { access(path, W_OK) }
    }

    package static func makeDirectory(_ path: String) throws(Errno) {
        try systemCall { mkdir(path, 0o755) }
    }

    package static func remove(_ path: String) throws(Errno) {
        try systemCall { unlink(path) }
    }

    /// Takes an advisory lock, which lasts as long as the descriptor. It does not wait for another holder.
    package static func lock(_ path: String) throws(Errno) -> FileDescriptor {
        let file = try FileDescriptor(path: path)
        try systemCall { flock(file.rawValue, LOCK_EX | LOCK_NB) }
        return file
    }

    /// Where writing to the path would write: the end of its symbolic links, even if nothing is there yet.
    package static func destination(of path: String) throws(Errno) -> String {
        var path = path
        // The kernel's own limit.
        for _ in 0..<40 {
            guard let target = linkTarget(of: path) else { return path }
            let folder = path.lastIndex(of: "/").map { path[...$0] } ?? ""
            path = target.hasPrefix("/") ? target : folder + target
        }
        throw Errno(ELOOP)
    }

    /// Replaces a file's contents in one step, keeping its owner, its mode and a symbolic link to it.
    ///
    /// A new file is readable by all. A crash can leave a draft, whose name has a random ending.
    ///
    /// - Throws: `invalidArgument` if something other than a regular file is there.
    package static func replace(_ path: String, with bytes: [UInt8]) throws(Errno) {
        var old = stat()
        let exists = stat(path, &old) == 0
        guard !exists || isRegular(path) else { throw .invalidArgument }
        let target = try destination(of: path)
        var draft = Array((target + ".XXXXXX").utf8CString)
        let file = FileDescriptor(owning: try systemCall { mkstemp(&draft) })
        do throws(Errno) {
            try writeWhole(bytes, to: file.rawValue)
            if exists { try systemCall { fchown(file.rawValue, old.st_uid, old.st_gid) } }
            try systemCall { fchmod(file.rawValue, exists ? old.st_mode & 0o777 : 0o644) }
            try systemCall { fsync(file.rawValue) }
            try systemCall { rename(draft, target) }
        } catch {
            unlink(draft)
            throw error
        }
    }
}
