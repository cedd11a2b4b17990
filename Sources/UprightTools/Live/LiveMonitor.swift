import OrientationCore
import UprightClient
import UprightCommandLine
import UprightLinux

extension Option {
    static let live: Option = Option("live", help: "Draw the device as it is held, with axes and angles")
}

/// `monitor --live`. It never waits for an answer, so that q works while polkit asks for a password.
final class LiveMonitor {
    private let daemon: DaemonConnection
    private let screen: FullScreen
    private var view: LiveView = LiveView()

    init(_ arguments: Arguments) throws(CommandError) {
        guard Terminal.canDraw else {
            throw .usage(UsageError("--live needs a terminal to draw on. Leave it out to get lines of text."))
        }
        daemon = try DaemonConnection(arguments)
        screen = try FullScreen(on: daemon)
    }

    func run() throws(CommandError) {
        try daemon.watch(UnixSignal.endings) { [daemon] _ in daemon.finish() }
        let keys = daemon.loop.watchKeys { [daemon] in if $0 == "q" || $0 == "Q" { daemon.finish() } }
        if !Terminal.hasKeyboard { keys.cancel() }
        let request = ClientRequest(claims: SensorKind.proxied.map(Claim.sensor) + [.hinge, .samples])
        let client = SensorClient(on: daemon.connection, request, allowsInteraction: true) {
            [unowned self] _, new in
            view.state = new
            if !new.has(.accelerometer) || !new.held.contains(.samples) { view.acceleration = nil }
        }
        client.onSample = { [unowned self] in view.acceleration = $0.sample.acceleration }
        screen.open()
        defer { withExtendedLifetime(client, screen.close) }
        // The condition is evaluated after each round of events, which is when the picture can have changed.
        try daemon.run {
            view.notice = notice
            screen.show(view.lines)
            return false
        }
    }

    private var notice: String {
        switch view.state.fault {
        case .absent: "The daemon is not running. Waiting for it."
        case let fault? where !view.state.held.contains(.sensor(.accelerometer)):
            "The readings are not live: \(daemon.explain(fault))"
        case _ where view.state.owner == nil: "Waiting for the daemon."
        case _ where !view.state.has(.accelerometer):
            "There is no accelerometer. 'uprightctl doctor' says why."
        case let fault?: "No axes or angles: \(daemon.explain(fault))"
        case nil: view.acceleration == nil ? "Waiting for samples. polkit may be asking for a password." : ""
        }
    }
}
