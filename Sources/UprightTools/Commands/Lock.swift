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
        let rotation = try request(.lock, arguments)
        Output.line("Locked in \(rotation.interface.rawValue).")
        return 0
    }

    static let unlock: Command = Command(
        name: "unlock", summary: "Let the screen rotate again", options: [.session],
        example: "uprightctl unlock"
    ) { arguments throws(CommandError) in
        let rotation = try request(.unlock, arguments)
        Output.line(rotation.limit.map { "Unlocked, but still allowed \($0)." } ?? "Unlocked.")
        return 0
    }

    private static func request(_ method: Rotation.Method, _ arguments: Arguments) throws(CommandError)
        -> RotationProperties
    {
        let daemon = try DaemonConnection(arguments)
        try daemon.call(method.rawValue, of: Rotation.endpoint, needing: .controlRotation)
        return try daemon.rotation()
    }
}
