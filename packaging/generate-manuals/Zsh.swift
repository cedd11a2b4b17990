import UprightCommandLine

/// A program's script for zsh: a call of `_arguments` for it, and one for each command.
struct Zsh {
    let program: Command

    var lines: [String] {
        let head = ["#compdef " + program.name, "# " + notice, ""]
        guard !program.subcommands.isEmpty else { return head + arguments(of: program) }
        let commands = program.subcommands.map { quoted("\($0.name):\($0.summary)") }
        let cases = program.subcommands.flatMap { ["\($0.name))"] + (arguments(of: $0) + [";;"]).indented }
        let dispatch = [
            ")",
            "_arguments -C \(program.options.map { spec($0, of: program) }.spaced) \\",
            "    ': :->command' '*:: :->arguments' && return",
            "if [[ $state = command ]]; then", "    _describe command commands", "    return", "fi",
            "case $words[1] in",
        ]
        let locals = [
            "local curcontext=$curcontext state state_descr line", "local -A opt_args", "local -a commands=(",
        ]
        return [head, locals, commands.indented, dispatch, cases, ["esac"]].flatMap(\.self)
    }

    private func arguments(of command: Command) -> [String] {
        let name = command.synopsis?.prefix { $0 != " " }.lowercased() ?? ""
        let operand = command.completion.map { [quoted(":\(name):\(action($0))")] } ?? []
        let call = ["_arguments -s"] + (command.options.map { spec($0, of: command) } + operand).indented
        let handOver = [
            "local dashes=$words[(i)--]", "if ((dashes < CURRENT)); then", "    shift $dashes words",
            "    ((CURRENT -= dashes))", "    _normal", "    return", "fi",
        ]
        return (command.runsCommand ? handOver : []) + call.dropLast().map { $0 + " \\" } + call.suffix(1)
    }

    /// Such as `'(-d --duration)'{-d+,--duration=}'[Stop after this long]:seconds: '`.
    private func spec(_ option: Option, of command: Command) -> String {
        let rivals = command.exclusive.compactMap { $0 == option ? $1 : $1 == option ? $0 : nil }
        let excluded = [.help, .version].contains(option) ? ["-"] : ([option] + rivals).flatMap(\.spellings)
        let names = option.spellings.map {
            $0 + (option.valueName == nil ? "" : $0 == option.flag ? "=" : "+")
        }
        let value = option.completion.map { ":\(option.valueName?.lowercased() ?? ""):\(action($0))" } ?? ""
        return "'(\(excluded.spaced))'" + (names.count > 1 ? "{\(names.joined(separator: ","))}" : names[0])
            + quoted("[\(option.help.escaping(#"\[]:"#))]" + value)
    }

    private func action(_ completion: Completion) -> String {
        switch completion {
        case .nothing: " "
        case .file: "_files"
        case .folder: "_files -/"
        case .program: "_cmdstring"
        case .choice(let words): "(\(words.spaced))"
        case .list(let words): "_sequence compadd - " + words.spaced
        }
    }

    private func quoted(_ text: String) -> String {
        "'" + text.escaping("'") { _ in #"'\''"# } + "'"
    }
}
