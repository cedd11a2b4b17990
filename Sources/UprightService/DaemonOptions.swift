import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightSettings

/// The command line of `uprightd`.
package struct DaemonOptions {
    private static let verbose: Option = Option(
        "verbose", letter: "v", help: "Log each claim, reading and fault")
    private static let replace: Option = Option(
        "replace", letter: "r", help: "Take over from a running daemon")
    private static let session: Option = Option("session", help: "Use the session bus, and do not ask polkit")
    private static let config: Option = Option(
        "config", value: "FILE", help: "Read this configuration file, which must exist")
    private static let simulate: Option = Option("simulate", help: "Use a simulated accelerometer")
    private static let simulateFrom: Option = Option(
        "simulate-from", value: "FILE", help: "Play a t,x,y,z trace as the accelerometer")

    package static let command: Command = Command(
        name: "uprightd",
        summary: "Serve this machine's accelerometer, light, proximity and compass on D-Bus",
        details: "Without --config, it reads \(SettingsFile.systemPath).",
        options: [verbose, replace, session, config, simulate, simulateFrom],
        exclusive: [(simulate, simulateFrom)], example: "uprightd --session --simulate"
    ) { arguments in
        Process.useOneHeap()
        if arguments.has(verbose) { Log.enableDebugging() }
        do throws(FatalError) {
            try Daemon(options: DaemonOptions(arguments: arguments)).run()
            return 0
        } catch {
            Log.error(error.description)
            return 1
        }
    }

    let arguments: Arguments

    var replaces: Bool { arguments.has(Self.replace) }
    var bus: Bus { arguments.has(Self.session) ? .session : .system }
    var configurationPath: String { arguments[Self.config] ?? SettingsFile.defaultPath }
    var simulates: Bool { arguments.has(Self.simulate) }
    var tracePath: String? { arguments[Self.simulateFrom] }
}
