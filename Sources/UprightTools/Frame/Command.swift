import UprightCommandLine
import UprightProtocol

/// Nearly every file of the tools throws it.
typealias CommandError = UprightCommandLine.CommandError

extension Command {
    /// Runs it as one of the tools, whose errors are wrapped to fit a terminal.
    package func mainAsTool() -> Never {
        main(version: uprightVersion, report: Output.note)
    }
}

extension Option {
    static let json: Option = Option("json", help: "Write JSON, for scripts")
    static let session: Option = Option("session", help: "Talk to a daemon on the session bus")
}
