import UprightCommandLine

/// The parts of a program's manual page that its definition gives.
struct ManualPage {
    let program: Command

    /// The page, with what stands between the comments `BEGIN options` and `END options` written anew.
    /// Likewise for `commands`, if the program has any.
    func filling(_ page: String) throws(CommandError) -> String {
        var lines = page.split(separator: "\n", omittingEmptySubsequences: false).map(String.init)
        let parts = [
            "options": (shared + program.options).flatMap(item),
            "commands": program.subcommands.flatMap(section),
        ]
        for (name, part) in parts where !part.isEmpty {
            let (begin, end) = (#".\" BEGIN "# + name, #".\" END "# + name)
            guard let first = lines.firstIndex(of: begin), let last = lines[first...].firstIndex(of: end)
            else {
                throw .failed("the page of \(program.name) needs the lines '\(begin)' and '\(end)'.")
            }
            lines[first + 1..<last] = ArraySlice([#".\" "# + notice] + part)
        }
        return lines.joined(separator: "\n")
    }

    /// Flags that more than two commands take. They are described once, and named in each command's heading.
    private var shared: [Option] {
        let all = program.subcommands.flatMap(\.options).filter {
            $0.valueName == nil && !program.options.contains($0)
        }
        return Set(all).filter { option in all.count { $0 == option } > 2 }.sorted { $0.name < $1.name }
    }

    private func section(_ command: Command) -> [String] {
        let heading = [command.name] + command.options.filter(shared.contains).map { "[\($0.flag)]" }
        let own = command.options.filter { !(shared + program.options).contains($0) }
        return [".SS " + escaped((heading + [command.synopsis].compactMap(\.self)).spaced)]
            + text(command.summary + ".\n" + command.details) + own.flatMap(item)
    }

    private func item(_ option: Option) -> [String] {
        let names = option.spellings.map(escaped).joined(separator: #" ", " "#)
        let value = option.valueName.map { #" " \fI\#($0)\fP""# } ?? ""
        return [".TP", (option.letter == nil && value.isEmpty ? ".B " : ".BR ") + names + value]
            + text(option.help + ".")
    }

    /// Lines that roff fills. One that would pass for a request gets a zero-width character first.
    private func text(_ prose: String) -> [String] {
        prose.split(separator: "\n").map { line in
            let words = escaped(String(line.drop { $0 == " " }))
            return (words.hasPrefix(".") || words.hasPrefix("'") ? #"\&"# : "") + words
        }
    }

    private func escaped(_ text: String) -> String {
        text.escaping(#"\-"#) { $0 == "-" ? #"\-"# : #"\e"# }
    }
}
