import OrientationCore
import UprightClient
import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

extension Command {
    static let restrict: Command = Command(
        name: "restrict", summary: "Allow only some orientations while a command runs",
        details: """
            ORIENTATIONS is one or more of these, with commas between them:
              normal left-up bottom-up right-up
              \(InterfaceOrientationMask.words.map(\.word).joined(separator: " "))
            The exit status is that of COMMAND.
            """,
        options: [.reason, .session],
        operands: .list("ORIENTATIONS -- COMMAND...", of: OrientationList.words.map(\.word)),
        example: "uprightctl restrict landscape -- mpv film.mkv"
    ) { arguments throws(CommandError) in
        guard let program = arguments.trailing.first else {
            throw .usage(UsageError("give the command after --, as in: uprightctl restrict landscape -- mpv"))
        }
        let orientations = try OrientationList(typed: arguments.operands)
        // The rest of a command line can hold secrets, and anyone may list the reasons.
        let reason =
            arguments[.reason] ?? String(Files.lastComponent(of: program).unicodeScalars.prefix(60))
        guard reason.utf8.count <= Rotation.reasonLength else {
            throw .usage(UsageError("the reason is longer than \(Rotation.reasonLength) bytes."))
        }
        let daemon = try DaemonConnection(arguments)
        let state = try hold(ClientRequest(restriction: orientations, reason: reason), on: daemon)
        if state.rotation?.supported.isSubset(of: orientations.mask(on: state.panel ?? .detect())) == false {
            Output.note(
                "uprightctl restrict: warning: not in force for now, as it conflicts with another restriction or the configuration."
            )
        }
        defer {
            // Exiting would end it too, but the next command of a script might still see it.
            daemon.client?.request = ClientRequest()
            if daemon.connection.isConnected { daemon.loop.run(for: 1) { daemon.client?.isWaiting != true } }
        }
        return try supervise(arguments.trailing, on: daemon)
    }

    /// Seconds that a fault may delay the command. That is enough for the daemon or polkit to restart.
    private static let faultTimeout: Double = 20

    /// Returns once the restriction is first held, since until then the command would run unrestricted.
    private static func hold(_ request: ClientRequest, on daemon: DaemonConnection) throws(CommandError)
        -> DaemonState
    {
        var state: DaemonState { daemon.client?.state ?? DaemonState() }
        var isHeld: Bool { state.held.contains(.restriction) }
        var hasBeenHeld = false
        daemon.follow(request) { old, new in
            hasBeenHeld = hasBeenHeld || new.held.contains(.restriction)
            if hasBeenHeld, new.fault == .absent, old.fault != .absent {
                Output.note("uprightctl restrict: uprightd has stopped. The restriction returns with it.")
            }
            guard !hasBeenHeld, let fault = new.fault else { return }
            if fault.isRefusal || fault == .unsupported || fault == .absent && old == DaemonState() {
                daemon.fail(daemon.explain(fault))
            }
        }
        try daemon.run(for: DaemonConnection.passwordTimeout) { isHeld || state.fault != nil }
        if state.fault != nil { try daemon.run(for: faultTimeout) { isHeld } }
        guard isHeld else {
            throw .failed("gave up, and did not run the command: \(daemon.explain(state.fault ?? .stalled))")
        }
        return state
    }

    /// Runs the command to its end, whatever becomes of the daemon or the bus.
    private static func supervise(_ command: [String], on daemon: DaemonConnection) throws(CommandError)
        -> Int32
    {
        var child: ChildProcess?
        var status: Int32?
        daemon.connection.onDisconnect = {
            Output.note(
                "uprightctl restrict: the connection to the bus is lost, and the restriction with it.")
        }
        try daemon.watch([.childChanged] + UnixSignal.endings) { signal in
            guard status == nil else { return }
            switch signal {
            case .childChanged: status = child?.statusIfEnded()
            // The terminal has sent Ctrl-C or Ctrl-\ to the command already.
            case .interrupt, .quit: if !Process.isInForeground { child?.send(signal) }
            default: child?.send(signal)
            }
        }
        do {
            child = try ChildProcess(command)
        } catch {
            Output.note("uprightctl restrict: cannot run \(command[0].quoted): \(error).")
            return error == .notFound ? ChildProcess.notFoundStatus : ChildProcess.notRunnableStatus
        }
        try daemon.run { status != nil }
        return status ?? 1
    }
}

extension Option {
    fileprivate static let reason: Option = Option(
        "reason", value: "TEXT", help: "What others are told (default: the command's name)")
}
