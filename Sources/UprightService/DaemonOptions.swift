import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightSettings
import UprightText

/// The command line of `uprightd`.
struct DaemonOptions {
    private static let verbose: Option = Option(
        "verbose", letter: "v", help: "Log each claim, reading and fault")
    private static let replace: Option = Option(
        "replace", letter: "r", help: "Take over from a running daemon")
    private static let session: Option = Option("session", help: "Use the session bus, and do not ask polkit")
    private static let config: Option = Option(
        "config", value: "PATH", help: "Read PATH, not \(SettingsFile.defaultPath)")
    private static let simulate: Option = Option("simulate", help: "Use a simulated accelerometer")
    private static let simulateFrom: Option = Option(
        "simulate-from", value: "FILE", help: "Play a t,x,y,z trace as the accelerometer")
    private static let all: [Option] = [
        verbose, replace, session, config, simulate, simulateFrom, .version, .help,
    ]

    private let arguments: Arguments

    init(_ words: some Sequence<String>) throws(UsageError) {
        arguments = try Arguments(words, options: Self.all)
        if let extra = (arguments.operands + arguments.trailing).first {
            throw UsageError(unknown: "argument", extra, among: Self.all.map { "--" + $0.name })
        }
        guard !simulates || tracePath == nil else {
            throw UsageError("--simulate and --simulate-from exclude each other.")
        }
    }

    var isVerbose: Bool { arguments.has(Self.verbose) }
    var replaces: Bool { arguments.has(Self.replace) }
    var bus: Bus { arguments.has(Self.session) ? .session : .system }
    var configurationPath: String { arguments[Self.config] ?? SettingsFile.defaultPath }
    var simulates: Bool { arguments.has(Self.simulate) }
    var tracePath: String? { arguments[Self.simulateFrom] }

    /// What to print instead of running, for `--help` and `--version`.
    var answer: String? {
        guard arguments.has(.help) else {
            return arguments.has(.version) ? "uprightd \(uprightVersion)" : nil
        }
        return """
            Usage: uprightd [OPTION]...

            Serve this machine's accelerometer, light, proximity and compass sensors on D-Bus.

            Options:
            \(Option.table(Self.all))

            Example:
              uprightd --session --simulate
            """
    }
}
