import Glibc

extension Files {
    /// Whether the path leads to a regular file.
    package static func isRegular(_ path: String) -> Bool {
        var status = stat()
        return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFREG
    }

    /// What a symbolic link says, or nil for anything else.
    package static func linkTarget(of path: String) -> String? {
        // Given a [UInt8] for a `char *`, Swift 6.0 passes the address of the array and not of its bytes.
        var target = [CChar](repeating: 0, count: Int(PATH_MAX))
        let count = readlink(path, &target, target.count)
        return count > 0 ? target.withUnsafeBytes { String(decoding: $0[..<count], as: UTF8.self) } : nil
    }

    /// The path with every link followed, or as it is if it leads nowhere.
    package static func resolved(_ path: String) -> String {
        guard let resolved = realpath(path, nil) else { return path }
        defer { free(resolved) }
        return String(cString: resolved)
    }

    /// The last part of a path, which is empty if it has none.
    package static func lastComponent(of path: String) -> String {
        String(path.split(separator: "/").last ?? "")
    }

    /// The path, and then each directory above it.
    package static func ancestors(of path: String) -> [String] {
        Array(sequence(first: path) { path in path.lastIndex(of: "/").map { String(path[..<$0]) } })
    }

    /// Whether a name matches a pattern with `*`, `?` and `[...]`, in which "/" is a character like any other.
    package static func glob(_ pattern: String, matches name: String) -> Bool {
        fnmatch(pattern, name, 0) == 0
    }
}
