import UprightCommandLine
import UprightLinux
import UprightProtocol
import UprightText

/// The `uprightctl` program.
package enum Uprightctl {
    /// In the order of the help.
    static let commands: [Command] = [
        .status,
        .monitor,
        .sensors,
        .doctor,
        .calibrate,
        .autorotate,
        .lock,
        .unlock,
        .restrict,
        .record,
        .replay,
    ]

    /// Runs the words after the program's name, and returns the exit status.
    package static func run(_ words: [String]) -> Int32 {
        Process.surviveBrokenPipes()
        // Options may come before the command, as in "uprightctl --json status".
        let valued = commands.flatMap(\.options).filter { $0.valueName != nil }.map { "--" + $0.name }
        let place = words.indices.first {
            !words[$0].hasPrefix("-") && !($0 > 0 && valued.contains(words[$0 - 1]))
        }
        guard let index = place else { return runAlone(words) }
        var rest = words
        let name = rest.remove(at: index)
        if name == "help" { return run(rest.prefix(1) + ["--help"]) }
        guard let command = commands.first(where: { $0.name == name }) else {
            return refuse(UsageError(unknown: "command", name, among: commands.map(\.name)))
        }
        return command.execute(rest, invocation: "uprightctl " + name)
    }

    private static func runAlone(_ words: [String]) -> Int32 {
        do {
            let arguments = try Arguments(words, options: [.help, .version, .json, .session])
            guard arguments.has(.help) || arguments.has(.version) else {
                return refuse(UsageError("a command is missing. Did you mean 'uprightctl status'?"))
            }
            Output.line(arguments.has(.help) ? help : "uprightctl \(uprightVersion)")
            return 0
        } catch {
            return refuse(error)
        }
    }

    private static func refuse(_ error: UsageError) -> Int32 {
        CommandError.usage(error).report(invocation: "uprightctl")
    }

    private static var help: String {
        let width = commands.map(\.name.count).max() ?? 0
        return """
            Usage: uprightctl COMMAND [OPTION...]

            Shows, controls and repairs screen rotation and the other sensors of uprightd.

            Commands:
            \(commands.map { "  \($0.name.padded(to: width))  \($0.summary)" }.joined(separator: "\n"))

            Options:
            \(Option.table([.help, .version]))

            Example:
              uprightctl status

            'uprightctl COMMAND --help' describes a command.
            """
    }
}
