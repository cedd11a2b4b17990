import UprightCommandLine

/// A program's script for bash-completion: one `case` over the command, the previous word and the current one.
struct Bash {
    let program: Command

    var lines: [String] {
        var body = [
            "local cur prev words cword command='' choices='' head=''", "_init_completion -s || return",
        ]
        body += commandSearch + ["case $command:$prev:$cur in"]
        body += program.subcommands.flatMap { cases(for: $0, as: $0.name) }
        body += cases(for: program, as: "") + ["esac"]
        body.append(
            #"[[ ! $choices ]] || mapfile -t COMPREPLY < <(compgen -P "$head" -W "$choices" -- "${cur#"$head"}")"#
        )
        return ["# shellcheck shell=bash", "# " + notice, "_\(program.identifier)() {"] + body.indented
            + ["}", "complete -F _\(program.identifier) \(program.name)"]
    }

    /// The subcommands' options that take a value, once each. They may come before the command.
    private var leadingOptions: [Option] {
        program.subcommands.flatMap(\.options).reduce(into: []) { found, option in
            if option.valueName != nil, !found.contains(where: { $0.name == option.name }) {
                found.append(option)
            }
        }
    }

    /// Sets `command`, and hands what follows `--` to the completion of the program named there.
    private var commandSearch: [String] {
        guard !program.subcommands.isEmpty else { return [] }
        let runners = program.subcommands.filter(\.runsCommand).map(\.name)
        return """
            local index dashes=1
            for ((index = 1; index < cword; index++)); do
                if [[ $command && ' \(runners.spaced) ' = *" $command "* && ${words[index]} = -- ]]; then
                    # bash-completion counts in COMP_WORDS, which is also split at = and :.
                    while [[ ${COMP_WORDS[dashes]} != -- ]]; do ((dashes++)); done
                    _command_offset $((dashes + 1))
                    return
                fi
                [[ ' \(leadingOptions.map(\.flag).spaced) ' = *" ${words[index - 1]} "* ]] ||
                    [[ $command || ${words[index]} = -* ]] || command=${words[index]}
            done
            """.split(separator: "\n").map(String.init)
    }

    private func cases(for command: Command, as name: String) -> [String] {
        let values = (command.options + (name.isEmpty ? leadingOptions : [])).compactMap { option in
            let patterns = option.spellings.map { "\(name):\($0):*" }.joined(separator: " | ")
            return option.completion.map { "\(patterns)) \(action($0)) ;;" }
        }
        let flags = action(.choice(command.options.map(\.flag)))
        let operand =
            command.subcommands.isEmpty ? command.completion : .choice(command.subcommands.map(\.name))
        guard let operand else { return values + ["\(name):*) \(flags) ;;"] }
        return values + ["\(name):*:-*) \(flags) ;;", "\(name):*) \(action(operand)) ;;"]
    }

    private func action(_ completion: Completion) -> String {
        switch completion {
        case .nothing: ":"
        case .file: "_filedir"
        case .folder: "_filedir -d"
        case .program: #"mapfile -t COMPREPLY < <(compgen -c -- "$cur")"#
        case .choice(let words): "choices='\(words.spaced)'"
        case .list(let words): #"choices='\#(words.spaced)' head=${cur%"${cur##*,}"}"#
        }
    }
}
