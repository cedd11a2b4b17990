import UprightCommandLine
import UprightLinux

/// The options of an `autorotate` that `setup` can give it.
struct StartOptions: Equatable {
    var outputs: Set<String> = []
    var isOnlyInTabletMode: Bool = false

    /// Whether these have all that the others ask for.
    func fulfil(_ wanted: StartOptions) -> Bool {
        (wanted.outputs.isEmpty || outputs == wanted.outputs)
            && (isOnlyInTabletMode || !wanted.isOnlyInTabletMode)
    }
}

extension StartOptions {
    /// Words that run the command which follows them.
    private static let wrappers: [String] = [
        "{", "app", "app2unit", "command", "do", "else", "env", "exec", "nice", "nohup", "setsid",
        "systemd-cat",
        "systemd-run", "then", "uwsm", "uwsm-app",
    ]
    /// The options of those that take the next word as their value.
    private static let valueOptions: [String] = ["-n", "-p", "-s", "-t", "-u"]

    init(_ arguments: Arguments) {
        self.init(outputs: Set(arguments.all(.output)), isOnlyInTabletMode: arguments.has(.tabletModeOnly))
    }

    /// Nil unless the command starts an `autorotate` that goes on running.
    init?(ofCommand command: [String]) {
        var words = command[...]
        while let word = words.first,
            Self.wrappers.contains(Files.lastComponent(of: word)) || word.hasPrefix("-") || word.contains("=")
        {
            words = words.dropFirst(Self.valueOptions.contains(word) ? 2 : 1)
        }
        let arguments = words.dropFirst()
        switch words.first.map({ Files.lastComponent(of: $0) }) ?? "" {
        case "uprightctl":
            guard arguments.contains("autorotate"), !arguments.contains("--once") else { return nil }
            let parsed = try? Arguments(arguments, options: Command.autorotate.options)
            self = parsed.map { StartOptions($0) } ?? StartOptions()
        case "systemctl":
            guard arguments.contains(where: { $0.hasPrefix("upright-autorotate") }),
                arguments.contains(where: ["start", "restart"].contains)
                    || ["enable", "--now"].allSatisfy(arguments.contains)
            else { return nil }
            self = StartOptions()
        case "sh", "bash", "dash", "zsh", "riverctl":
            guard let first = arguments.first,
                first == "spawn" || first.hasPrefix("-") && first.hasSuffix("c"),
                let script = arguments.dropFirst().first,
                let inner = ShellScript(script).commands.compactMap(StartOptions.init(ofCommand:)).first
            else { return nil }
            self = inner
        default:
            return nil
        }
    }
}
