import Glibc

/// A few lines of state that outlive the process but not the boot, in systemd's `RUNTIME_DIRECTORY`.
///
/// Without that directory, nothing is kept.
package struct RuntimeFile: Sendable {
    private let path: String?

    package init(_ name: String) {
        path = Process.environment("RUNTIME_DIRECTORY")?.split(separator: ":").first.map { $0 + "/" + name }
    }

    /// The words of each line.
    package func read() -> [[String]] {
        guard let path, Files.isRegular(path),
            var reader = try? LineReader(path: path, fileLimit: 1 << 20, lineLimit: 4096)
        else { return [] }
        var lines: [[String]] = []
        while let line = try? reader.next() { lines.append(line.split(separator: "\t").map(String.init)) }
        return lines
    }

    package func write(_ lines: [[String]]) {
        guard let path else { return }
        do {
            // Written under a new name, because replacing a file sets its owner, which the service may not do.
            try? Files.remove(path + ".new")
            try Files.replace(
                path + ".new", with: Array(lines.map { $0.joined(separator: "\t") + "\n" }.joined().utf8))
            try systemCall { rename(path + ".new", path) }
        } catch {
            Log.warning("Cannot write \(path): \(error). What it holds will not outlive a restart.")
        }
    }
}
