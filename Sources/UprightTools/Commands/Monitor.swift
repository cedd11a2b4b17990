import OrientationCore
import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

extension Command {
    static let monitor: Command = Command(
        name: "monitor", summary: "Show each change of the sensors, until Ctrl-C",
        details: "It waits for the daemon, and carries on when that restarts.",
        options: [.live, .json, .session], example: "uprightctl monitor --json | jq -r .orientation"
    ) { arguments throws(CommandError) in
        if arguments.has(.live) {
            try LiveMonitor(arguments).run()
        } else {
            try ChangeLog(of: DaemonClient(arguments), asJSON: arguments.has(.json)).run()
        }
        return 0
    }
}

/// Writes a line for each change.
private final class ChangeLog {
    private let daemon: DaemonClient
    private let isJSON: Bool
    private let start: Double = Uptime.now
    private var feed: SensorFeed?
    private var rotation: PropertyMirror?
    private var isDaemonShown: Bool = false

    init(of daemon: DaemonClient, asJSON isJSON: Bool) {
        self.daemon = daemon
        self.isJSON = isJSON
    }

    func run() throws(CommandError) {
        try daemon.watch { [daemon] _ in daemon.finish() }
        feed = SensorFeed(claiming: SensorKind.allCases, from: daemon) { [unowned self] in handle($0) }
        rotation = PropertyMirror(of: Rotation.endpoint, on: daemon.connection) { [unowned self] _ in
            showRotation()
        }
        try daemon.run()
    }

    private func handle(_ event: SensorFeed.Event) {
        switch event {
        case .absent:
            isDaemonShown = false
            write("daemon", "Daemon", "not running; waiting for it", ["running": .bool(false)])
        case .appeared:
            isDaemonShown = true
            write("daemon", "Daemon", "running", ["running": .bool(true)])
            SensorKind.allCases.forEach(show)
            showRotation()
        case .changed(let properties):
            SensorKind.allCases.filter { ([$0.presence] + $0.readings).contains(where: properties.contains) }
                .forEach(show)
        case .refused(_, let error):
            // A daemon that dies before it answers has refused nothing.
            if error.name == .accessDenied { daemon.fail(daemon.explain(error, needing: .claimSensor)) }
        }
    }

    private func show(_ kind: SensorKind) {
        guard let feed else { return }
        let reading = Reading(kind: kind, values: feed.values)
        write(kind.rawValue, kind.label, reading.text, ["present": JSON(feed.has(kind))], reading.json)
    }

    private func showRotation() {
        guard isDaemonShown, let values = rotation?.values, !values.isEmpty else { return }
        let reading = RotationReading(values: values)
        write("rotation", "Rotation", reading.text, reading.json)
    }

    private func write(_ event: String, _ label: String, _ text: String, _ objects: JSON...) {
        let time = ((Uptime.now - start) * 1000).rounded() / 1000
        guard isJSON else {
            return Output.line("\(time.fixed(2).padded(to: 7).styled(.dim)) \(label.padded(to: 14))\(text)")
        }
        var fields = [(key: "t", value: JSON(time)), (key: "event", value: JSON(event))]
        for case .object(let more) in objects { fields += more }
        Output.line(JSON.object(fields).line)
    }
}
