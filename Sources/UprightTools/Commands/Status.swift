import OrientationCore
import UprightCommandLine
import UprightDBus
import UprightProtocol
import UprightText

extension Command {
    static let status: Command = Command(
        name: "status", summary: "Show what the sensors read, and who holds the screen",
        details: "It claims each sensor for a moment, so the values are live.",
        options: [.json, .session], example: "uprightctl status --json"
    ) { arguments throws(CommandError) in
        let status = try Status(from: DaemonClient(arguments))
        if arguments.has(.json) { Output.line(status.json.line) } else { status.show() }
        return 0
    }
}

/// The daemon's state at one moment.
private struct Status {
    private let provider: DaemonClient.Provider
    private let readings: [Reading]
    private var isLive: Bool = true
    private var version: String?
    private var rotation: RotationReading?
    private var restrictions: [HeldRestriction] = []

    init(from daemon: DaemonClient) throws(CommandError) {
        var refusal: BusError?
        let feed = SensorFeed(claiming: SensorKind.allCases, from: daemon) { event in
            switch event {
            case .appeared: daemon.finish()
            case .absent: daemon.fail(daemon.notRunning)
            case .refused(_, let error) where error.name == .noReply: daemon.fail(daemon.explain(error))
            case .refused(_, let error): refusal = error
            case .changed: break
            }
        }
        try daemon.run()
        guard let provider = daemon.provider() else { throw daemon.notRunning }
        self.provider = provider
        if provider == .stock, refusal == nil, feed.has(.accelerometer) {
            // It answers a claim before its first reading.
            try daemon.run(for: 1.5) { feed.orientation != nil }
        }
        readings = SensorKind.allCases.map { Reading(kind: $0, values: feed.values) }
        if let refusal {
            isLive = false
            Output.note("These values may be old: \(daemon.explain(refusal, needing: .claimSensor))")
        }
        guard provider == .upright else { return }
        version = try daemon.status().version
        rotation = try daemon.rotation()
        restrictions = try daemon.heldRestrictions()
    }

    var json: JSON {
        let head = [("daemon", JSON(provider.rawValue)), ("version", JSON(version)), ("live", JSON(isLive))]
        let tail = [
            ("rotation", rotation?.json ?? .null), ("restrictions", .array(restrictions.map(\.json))),
        ]
        return .object(head + readings.map { ($0.kind.rawValue, $0.json) } + tail)
    }

    func show() {
        Output.row("Daemon", version.map { "uprightd \($0.printable)" } ?? provider.rawValue)
        for reading in readings { Output.row(reading.kind.label, reading.text) }
        guard let rotation else { return }
        let turn = rotation.word(.lastRotation)
        Output.row(
            "Device", (rotation.word(.device) + (turn == "unknown" ? "" : ", turned \(turn)")).printable)
        Output.row("Interface", rotation.word(.interface).printable)
        Output.row("Supported", rotation.supported.joined(separator: ", ").printable)
        Output.row("Locked", rotation.isLocked ? "yes".styled(.yellow) : "no")
        for restriction in restrictions { Output.row("Restricted to", restriction.description) }
    }
}
