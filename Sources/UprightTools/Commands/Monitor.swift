import OrientationCore
import UprightClient
import UprightCommandLine
import UprightLinux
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
            let daemon = try DaemonConnection(arguments)
            try daemon.watch { _ in daemon.finish() }
            daemon.follow(.allSensors, onChange: ChangeLog(isJSON: arguments.has(.json)).write)
            try daemon.run()
        }
        return 0
    }
}

/// Writes a line for each change.
private struct ChangeLog {
    let isJSON: Bool
    let start: Double = Uptime.now

    func write(from old: DaemonState, to new: DaemonState) {
        if new.fault == .absent, old.fault != .absent {
            write("daemon", "Daemon", "not running; waiting for it", ["running": .bool(false)])
        }
        // Readings without a claim may be old.
        guard new.fault == nil else { return }
        let isFirst = old.fault != nil || old.owner != new.owner
        if isFirst { write("daemon", "Daemon", "running", ["running": .bool(true)]) }
        for kind in SensorKind.allCases where isFirst || !new.changes(of: kind, since: old).isEmpty {
            let fields = (new.fields(of: kind) ?? [:]).merging(["present": JSON(new.has(kind))]) { $1 }
            write(kind.rawValue, kind.label, new.text(of: kind), fields)
        }
        if let rotation = new.rotation, isFirst || rotation != old.rotation {
            write("rotation", "Rotation", rotation.text, rotation.fields)
        }
    }

    private func write(_ event: String, _ label: String, _ text: String, _ fields: [String: JSON]) {
        let time = ((Uptime.now - start) * 1000).rounded() / 1000
        Output.line(
            isJSON
                ? JSON.object(fields.merging(["t": JSON(time), "event": JSON(event)]) { $1 }).line
                : "\(time.fixed(2).padded(to: 7).styled(.dim)) \(label.padded(to: 14))\(text)")
    }
}
