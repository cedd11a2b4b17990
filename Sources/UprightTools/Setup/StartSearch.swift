import Glibc
import UprightLinux
import UprightText

/// Looks for a line that starts `autorotate`, in a file and in those that it includes.
struct StartSearch {
    /// Includes can form a circle.
    private static let deepest: Int = 4

    /// What starts a comment in the files' language.
    let comment: String
    let session: DesktopSession

    func findsStart(in text: ConfigurationText, at path: String, depth: Int = 0) -> Bool {
        let statements = text.statements(comment: comment)
        if statements.contains(where: Self.isStart) { return true }
        let folder = Files.ancestors(of: path).dropFirst().first ?? ""
        return depth < Self.deepest
            && statements.flatMap { included(by: $0, from: folder) }.contains { other in
                let text = try? ConfigurationFile(path: other).read()
                return text.map { findsStart(in: $0, at: other, depth: depth + 1) } ?? false
            }
    }

    /// A key binding, a single turn and a node that KDL comments out are none.
    private static func isStart(_ statement: String) -> Bool {
        (statement.holds("uprightctl") && statement.holds("autorotate")
            || statement.holds("upright-autorotate"))
            && !statement.holds("--once") && !["bind", "hl.bind", "/-"].contains(where: statement.hasPrefix)
    }

    /// The files that `include`, `source` or Lua's `require` names.
    private func included(by statement: String, from folder: String) -> [String] {
        let words = statement.split { " \t=\"'()".contains($0) }.map(String.init)
        guard words.count >= 2, ["include", "source", "require"].contains(words[0]) else { return [] }
        var pattern =
            words[0] == "require" ? words[1].split(separator: ".").joined(separator: "/") + ".lua" : words[1]
        let places = [
            "~": session["HOME"] ?? "", "$HOME": session["HOME"] ?? "",
            "$XDG_CONFIG_HOME": session.folder("XDG_CONFIG_HOME", or: ".config"),
        ]
        for (word, place) in places where pattern.hasPrefix(word + "/") {
            pattern = place + pattern.dropFirst(word.count)
        }
        var found = glob_t()
        defer { globfree(&found) }
        guard glob(pattern.hasPrefix("/") ? pattern : folder + "/" + pattern, 0, nil, &found) == 0 else {
            return []
        }
        return (0..<Int(found.gl_pathc)).compactMap { found.gl_pathv[$0].map { String(cString: $0) } }
    }
}
