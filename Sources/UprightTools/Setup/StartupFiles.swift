import Glibc
import UprightLinux
import UprightText

/// What a desktop's file, with those that it includes, has the desktop do at login.
struct StartupFiles {
    enum Language {
        /// Also i3's.
        case sway
        case hyprland, lua, niri, wayfire, shell, desktopEntry

        var comment: String { self == .lua ? "--" : self == .niri ? "//" : "#" }
    }

    /// Includes can form a circle.
    private static let deepest: Int = 4

    /// The words of each command that runs at login. A key binding or a comment gives none.
    private(set) var commands: [[String]] = []
    /// The output that each setting for a touch screen or a pen names. Only for sway and Hyprland.
    private(set) var mappedOutputs: [String] = []

    private let language: Language
    private let session: DesktopSession
    /// By their names without the "$".
    private var variables: [String: String] = [:]
    /// The files that are being read, the outermost first.
    private var paths: [String] = []

    init(_ text: ConfigurationText, at path: String, in language: Language, session: DesktopSession) {
        self.language = language
        self.session = session
        variables["XDG_CONFIG_HOME"] = session.folder("XDG_CONFIG_HOME", or: ".config")
        read(text, at: path)
    }

    /// The options of the first `autorotate` that starts, or nil if none does.
    var start: StartOptions? { commands.lazy.compactMap(StartOptions.init(ofCommand:)).first }

    // MARK: The languages

    private mutating func read(_ text: ConfigurationText, at path: String) {
        paths.append(path)
        defer { paths.removeLast() }
        switch language {
        case .sway: for statement in text.blockStatements() { readSway(statement) }
        case .hyprland: for statement in text.blockStatements() { readHyprland(statement) }
        case .lua: for literal in (try? LuaOutline(text))?.literals ?? [] { readLua(literal) }
        case .niri: for node in (try? KDLOutline(text))?.nodes ?? [] { readNiri(node) }
        case .shell: readShell(String(decoding: text.body, as: UTF8.self))
        case .wayfire:
            guard let outline = try? INIOutline(text), outline.loadsAutostart else { return }
            for line in outline.values(in: "autostart") { run(line) }
        case .desktopEntry:
            guard let outline = try? INIOutline(text), outline["Desktop Entry", "Hidden"] != "true" else {
                return
            }
            run(outline["Desktop Entry", "Exec"] ?? "")
        }
    }

    /// The words before a "{" count as the start of each line in that block.
    private mutating func readSway(_ statement: BlockStatement) {
        let words = (statement.blocks + [statement.line]).flatMap { $0.split(whereSeparator: \.isWhitespace) }
        let rest = expanded(words.dropFirst().filter { $0 != "--no-startup-id" }.joined(separator: " "))
        switch words.first ?? "" {
        case "set" where words.count > 2:
            variables[String(words[1].dropFirst())] = expanded(
                Self.unquoted(words[2...].joined(separator: " ")))
        case "exec", "exec_always":
            run(Self.unquoted(rest))
        case "include":
            include(Self.unquoted(rest))
        case "input" where words.contains("map_to_output"):
            mappedOutputs += ShellScript(rest).commands.first?.suffix(1) ?? []
        default: break
        }
    }

    private mutating func readHyprland(_ statement: BlockStatement) {
        let line = statement.line.prefix { $0 != "#" }
        guard let sign = line.firstIndex(of: "=") else { return }
        let key = (statement.blocks + [String(line[..<sign]).trimmed]).joined(separator: ":")
        let value = expanded(String(line[sign...].dropFirst()).trimmed)
        switch key {
        case "exec-once", "execr-once", "exec", "execr":
            // Window rules in square brackets may come first.
            run(value.hasPrefix("[") ? String(value.drop { $0 != "]" }.dropFirst()) : value)
        case "source":
            include(value)
        case "device:output", "input:touchdevice:output", "input:tablet:output":
            mappedOutputs.append(value)
        case _ where key.hasPrefix("$"):
            variables[String(key.dropFirst())] = value
        default: break
        }
    }

    private mutating func readLua(_ literal: LuaOutline.Literal) {
        switch literal.name {
        case "hl.exec_cmd", "os.execute":
            if !literal.calls.contains(where: ["hl.bind", "hl.gesture"].contains) { run(literal.value) }
        case "require":
            include(literal.value.split(separator: ".").joined(separator: "/") + ".lua")
        case "dofile":
            include(literal.value)
        case "output" where literal.calls.contains(where: ["hl.device", "touchdevice", "tablet"].contains):
            mappedOutputs.append(literal.value)
        default: break
        }
    }

    private mutating func readNiri(_ node: KDLOutline.Node) {
        switch node.path {
        case ["spawn-at-startup"]: commands.append(node.strings)
        case ["spawn-sh-at-startup"]: run(node.strings.first ?? "")
        case ["include"]: include(node.strings.first ?? "")
        default: break
        }
    }

    private mutating func readShell(_ script: String) {
        for command in ShellScript(script).commands {
            let words = command.map(expanded)
            let assignment = words[0].split(separator: "=", maxSplits: 1).map(String.init)
            if words.count == 1, assignment.count == 2 {
                variables[assignment[0]] = assignment[1]
            } else if words.count > 1, [".", "source"].contains(words[0]) {
                include(words[1])
            } else {
                commands.append(words)
            }
        }
    }

    // MARK: What they share

    private mutating func run(_ line: String) {
        commands += ShellScript(line).commands
    }

    private mutating func include(_ name: String) {
        guard paths.count <= Self.deepest else { return }
        var pattern = name.hasPrefix("~/") ? (session["HOME"] ?? "") + name.dropFirst() : name
        if !pattern.hasPrefix("/") {
            // Lua looks for every module beside the main file.
            let base = (language == .lua ? paths.first : paths.last) ?? ""
            pattern = (Files.ancestors(of: base).dropFirst().first ?? "") + "/" + pattern
        }
        var found = glob_t()
        defer { globfree(&found) }
        guard glob(pattern, 0, nil, &found) == 0 else { return }
        for index in 0..<Int(found.gl_pathc) {
            guard let path = found.gl_pathv[index].map({ String(cString: $0) }), !paths.contains(path),
                let text = try? ConfigurationFile(path: path).read()
            else { continue }
            read(text, at: path)
        }
    }

    /// Replaces `$NAME` and `${NAME}` by the files' own variables, or else by the session's.
    private func expanded(_ text: String) -> String {
        let pieces = text.split(separator: "$", omittingEmptySubsequences: false)
        return pieces.dropFirst().reduce(String(pieces[0])) { (result: String, piece: Substring) -> String in
            let braces = piece.hasPrefix("{") ? 1 : 0
            let name = String(piece.dropFirst(braces).prefix { $0.isLetter || $0.isNumber || $0 == "_" })
            guard let value = variables[name] ?? session[name] else { return "\(result)$\(piece)" }
            return "\(result)\(value)\(piece.dropFirst(name.count + 2 * braces))"
        }
    }

    /// Without the quotes that enclose all of it.
    private static func unquoted(_ text: String) -> String {
        guard let quote = text.first, "\"'".contains(quote), text.count > 1,
            text.dropFirst().firstIndex(of: quote) == text.indices.last
        else { return text }
        return String(text.dropFirst().dropLast())
    }
}
