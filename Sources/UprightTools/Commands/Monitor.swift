import OrientationCore
import UprightClient
import UprightCommandLine
import UprightLinux
import UprightText

extension Command {
    static let monitor: Command = Command(
        name: "monitor", summary: "Show each change of the sensors, until Ctrl-C",
        details: """
            It waits for the daemon, and carries on through a restart or a stall. Without a
            sensor's flag it shows all of them, and tablet mode. --live needs an
            administrator only for the axes and angles.
            """,
        options: SensorKind.proxied.map(\.option) + [.passive, .live, .json, .session],
        exclusive: (SensorKind.proxied.map(\.option) + [.passive, .json]).map { (.live, $0) },
        example: "uprightctl monitor --json | jq --unbuffered -r '.orientation // empty'"
    ) { arguments throws(CommandError) in
        guard !arguments.has(.live) else {
            try LiveMonitor(arguments).run()
            return 0
        }
        let daemon = try DaemonConnection(arguments)
        let log = ChangeLog(kinds: arguments.sensors, isJSON: arguments.has(.json))
        try daemon.watch { _ in daemon.finish() }
        let folds = log.kinds == SensorKind.proxied ? try FoldWatch(on: daemon, onChange: log.write) : nil
        let claims = arguments.has(.passive) ? [] : log.kinds.map(Claim.sensor)
        daemon.follow(ClientRequest(claims: claims)) { old, new in
            log.write(from: old, to: new)
            folds?.update()
        }
        try daemon.run()
        return 0
    }
}

extension Option {
    fileprivate static let passive: Option = Option(
        "passive", help: "Show only the screen, the lock and tablet mode")
}

/// Writes a line for each change.
private struct ChangeLog {
    private typealias Entry = (text: String, fields: [String: JSON])

    let kinds: [SensorKind]
    let isJSON: Bool
    let start: Double = Uptime.now

    func write(from old: DaemonState, to new: DaemonState) {
        if new.fault == .absent, old.fault != .absent {
            write("daemon", "Daemon", ("not running; waiting for it", ["running": .bool(false)]))
        }
        // After a failed claim the readings may be old.
        guard new.fault == nil else { return }
        let isFirst = old.fault != nil || old.owner != new.owner
        if isFirst { write("daemon", "Daemon", ("running", ["running": .bool(true)])) }
        for kind in kinds where isFirst || entry(kind, in: new) != entry(kind, in: old) {
            write(kind.rawValue, kind.label, entry(kind, in: new))
        }
        if kinds.contains(.accelerometer), let rotation = new.rotation, isFirst || rotation != old.rotation {
            write("rotation", "Rotation", (rotation.text(on: new.panel), rotation.fields(on: new.panel)))
        }
    }

    func write(isTabletMode isOn: Bool?) {
        let text = isOn.map { $0 ? "tablet" : "laptop" } ?? "none"
        write("hinge", "Hinge", (text, ["present": JSON(isOn != nil), "tablet_mode": JSON(isOn == true)]))
    }

    private func entry(_ kind: SensorKind, in state: DaemonState) -> Entry {
        let presence = ["present": JSON(state.has(kind))]
        guard state.has(kind), !state.held.contains(.sensor(kind)) else {
            return (state.text(of: kind), presence.merging(state.fields(of: kind) ?? [:]) { $1 })
        }
        // Readings go to claimants only. The rotation is broadcast, and has the same orientation.
        guard kind == .accelerometer, let rotation = state.rotation, rotation.device != .unknown else {
            return ("present, not claimed", presence)
        }
        let word = rotation.screen(on: state.panel).rawValue
        return (word, presence.merging(["orientation": JSON(word), "tilt": .null]) { $1 })
    }

    private func write(_ event: String, _ label: String, _ entry: Entry) {
        let time = ((Uptime.now - start) * 1000).rounded() / 1000
        guard !isJSON else {
            let fields = entry.fields.merging(["t": JSON(time), "event": JSON(event)]) { $1 }
            return Output.line(JSON.object(fields).line)
        }
        let stamp = time.fixed(2).padded(to: 7)
        let head = " " + label.padded(to: 14)
        Output.line(stamp.styled(.dim) + head + Output.fitted(entry.text, margin: stamp.count + head.count))
    }
}
