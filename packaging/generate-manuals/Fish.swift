import UprightCommandLine

/// A program's script for fish: a `complete` line for each command, option and operand.
struct Fish {
    let program: Command

    var lines: [String] {
        let commands = program.subcommands.flatMap { command in
            [["-n __fish_use_subcommand -a \(command.name) -d \(quoted(command.summary))"]]
                + rules(for: command).map { ["-n '__\(program.identifier)_in \(command.name)'", $0] }
        }
        let runners = program.subcommands.filter(\.runsCommand).map {
            ["-n '__fish_seen_subcommand_from \($0.name)' -a '(__\(program.identifier)_after_dashes)'"]
        }
        let own = (["-f"] + rules(for: program)).map { [$0] }
        return ["# " + notice] + (program.subcommands.isEmpty ? [] : [functions])
            + (own + commands + runners).map { "complete -c \(program.name) " + $0.spaced }
    }

    private var functions: String {
        """

        # Whether this is the command, and no -- has ended its options.
        function __\(program.identifier)_in
            set -l words (commandline -opc)
            set -l operands (string match -v -- '-*' $words)
            not contains -- -- $words; and test "$operands[2]" = $argv[1]
        end

        function __\(program.identifier)_after_dashes
            set -l words (commandline -opc)
            set -l dashes (contains -i -- -- $words); or return
            set -e words[..$dashes]
            complete -C "$(string join -- ' ' (string escape -- $words) "$(commandline -ct)")"
        end

        """
    }

    /// The program's own options hold for its commands too.
    private func rules(for command: Command) -> [String] {
        let options = command.options.filter { command.name == program.name || !program.options.contains($0) }
        let rules = options.map { option in
            let value = option.completion.map { "-r " + action($0) }
            return [
                option.letter.map { "-s \($0)" }, "-l " + option.name, value, "-d " + quoted(option.help),
            ]
            .compactMap(\.self).spaced
        }
        return rules + (command.completion.map { [action($0)] } ?? [])
    }

    private func action(_ completion: Completion) -> String {
        switch completion {
        case .nothing: "-f"
        case .file: "-F"
        case .folder: "-fa '(__fish_complete_directories)'"
        case .program: "-fa '(__fish_complete_command)'"
        case .choice(let words): "-fa '\(words.spaced)'"
        case .list(let words):
            #"-fa '(__fish_complete_list , "string split -- , \#(words.joined(separator: ","))")'"#
        }
    }

    private func quoted(_ text: String) -> String {
        "'" + text.escaping(#"\'"#) + "'"
    }
}
