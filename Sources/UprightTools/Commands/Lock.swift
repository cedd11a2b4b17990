import UprightClient
import UprightCommandLine
import UprightProtocol

extension Command {
    static let lock: Command = Command(
        name: "lock", summary: "Hold the screen as it is",
        details:
            "The lock lasts until 'uprightctl unlock', the end of the login session, or a\nrestart of the daemon.",
        options: [.session], example: "uprightctl lock"
    ) { arguments throws(CommandError) in
        let daemon = try DaemonConnection(arguments)
        try daemon.request(.lock)
        let shown = try daemon.rotation().interface
        let locked = try daemon.status().lockedOrientation ?? shown
        Output.line("Locked in \(locked.rawValue).")
        if locked != shown { Output.note("A restriction keeps the screen in \(shown.rawValue) for now.") }
        return 0
    }

    static let unlock: Command = Command(
        name: "unlock", summary: "Let the screen rotate again", options: [.session],
        example: "uprightctl unlock"
    ) { arguments throws(CommandError) in
        let daemon = try DaemonConnection(arguments)
        try daemon.request(.unlock)
        Output.line(try daemon.rotation().limit.map { "Unlocked, but still allowed \($0)." } ?? "Unlocked.")
        return 0
    }
}

extension DaemonConnection {
    fileprivate func request(_ method: Rotation.Method) throws(CommandError) {
        try call(method.rawValue, of: Rotation.endpoint, needing: .controlRotation)
    }
}
