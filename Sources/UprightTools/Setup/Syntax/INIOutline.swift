import UprightText

/// The values of an INI file as wayfire reads it: a section may come twice, and the last value counts.
struct INIOutline {
    private var sections: [String: [String: String]] = [:]

    init(_ text: ConfigurationText) throws(SetupError) {
        var section = ""
        var pending = ""
        for statement in text.statements() {
            let line = pending + (statement.split(separator: "#").first.map(String.init) ?? "").trimmed
            pending = line.hasSuffix("\\") ? line.dropLast() + " " : ""
            guard pending.isEmpty else { continue }
            if line.hasPrefix("[") {
                guard line.hasSuffix("]") else { throw .unparsable("\(line.quoted) lacks its ]") }
                section = String(line.dropFirst().dropLast())
            } else if let sign = line.firstIndex(of: "=") {
                sections[section, default: [:]][String(line[..<sign]).trimmed] =
                    String(line[sign...].dropFirst()).trimmed
            }
        }
        guard pending.isEmpty else { throw .unparsable("its last line ends in \\") }
    }

    subscript(section: String, key: String) -> String? { sections[section]?[key] }

    /// In the order of their keys.
    func values(in section: String) -> [String] {
        sections[section, default: [:]].sorted { $0.key < $1.key }.map(\.value)
    }

    /// Whether wayfire runs the commands in [autostart].
    var loadsAutostart: Bool {
        self["core", "plugins"]?.split(whereSeparator: \.isWhitespace).contains("autostart") != false
    }
}
