import UprightLinux

/// The checkout that the tests were built from.
package enum Repository {
    package static func path(_ relative: String) -> String {
        "/" + (#filePath.split(separator: "/").dropLast(3) + [relative[...]]).joined(separator: "/")
    }

    /// Every file below a folder, as `lines(of:)` takes them.
    package static func files(below folder: String) -> [String] {
        let names = Files.names(in: path(folder))
        return names.isEmpty ? [folder] : names.flatMap { files(below: folder + "/" + $0) }
    }

    package static func lines(of relative: String) throws(LineReader.Failure) -> [String] {
        var reader = try LineReader(path: path(relative), fileLimit: .max, lineLimit: .max)
        var lines: [String] = []
        while let line = try reader.next() { lines.append(line) }
        return lines
    }
}
