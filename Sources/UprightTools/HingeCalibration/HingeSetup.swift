import Glibc
import OrientationCore
import UprightCommandLine
import UprightLinux
import UprightProtocol
import UprightSettings
import UprightTabletSwitch
import UprightText

/// `calibrate --hinge`: measures, checks and saves, and only then offers the switch.
struct HingeSetup {
    static let unit: String = "upright-tablet-switch.service"
    /// Seconds for the daemon to read its configuration again.
    private static let reloadTimeout: Double = 10
    /// Seconds for systemctl, which waits while the last switch's device lingers.
    private static let systemctlTimeout: Double = 60

    static var isSwitchEnabled: Bool {
        ["is-enabled", "is-active"].contains { (try? Program.run(["systemctl", $0, unit])) != nil }
    }

    private let daemon: DaemonConnection
    private let arguments: Arguments
    private let configurationPath: String

    private var path: String { HingeSettings.calibrationPath(beside: configurationPath) }

    init(_ arguments: Arguments) throws(CommandError) {
        self.arguments = arguments
        daemon = try DaemonConnection(arguments)
        configurationPath = (try? daemon.status().configurationPath) ?? SettingsFile.defaultPath
    }

    /// - Parameter asking: Whether to ask before the switch is enabled.
    func run(undoing: Bool, asking: Bool) throws(CommandError) -> Int32 {
        if undoing { try undo() } else { try setUp(asking: asking) }
        return 0
    }

    private func setUp(asking: Bool) throws(CommandError) {
        let (status, sensors) = (try daemon.status(), try daemon.sensors())
        let dialogue = CalibrationDialogue(daemon)
        // Keys that were pressed in handling the machine must not reach the shell.
        defer { Terminal.discardKeys() }
        if let sensor = sensors.first(where: { $0.kind == .hinge && $0.usage == .inUse }) {
            try checkFolder()
            say("This machine measures its hinge itself, so there is only a check.")
            try dialogue.checkHingeSensor()
            try save(["Sensor=\"\(sensor.id)\""], saying: "The hinge's sensor is \(sensor.id.printable).")
        } else {
            guard let second = status.baseSensor else { throw .needsBaseSensor }
            let first = try daemon.accelerometer().id
            try checkFolder()
            let swapFault = CommandError.failed(
                "Sensor= under [Accelerometer] names the base's sensor. Nothing was changed. Make that line "
                    + "Sensor=\(second.printable) in \(configurationPath.printable), run "
                    + "'sudo systemctl reload upright', and try again.")
            let solution = try dialogue.measureHinge(
                swapFault: status.settings.accelerometerChoice == "auto" ? nil : swapFault)
            guard try daemon.accelerometer().id == first, try daemon.status().baseSensor == second else {
                throw .failed("the sensors changed meanwhile. Nothing was changed. Try again.")
            }
            let (lid, base) = solution.isSwapped ? (second, first) : (first, second)
            try save(solution, lid: lid, base: base)
            if solution.isSwapped {
                say(
                    "The screen followed the base's sensor until now. If it turns wrongly, run 'uprightctl calibrate'."
                )
            }
        }
        say("\nThe hinge works.")
        try offerSwitch(in: asking ? dialogue : nil)
        say("To undo it: sudo uprightctl calibrate --hinge --undo")
    }

    private func undo() throws(CommandError) {
        let isSwitchOn = !arguments.has(.session) && Self.isSwitchEnabled
        guard isSwitchOn || Files.exists(path) else {
            return say("Nothing to undo: the hinge is not set up.")
        }
        // The switch goes first, so that it never runs on sensors that are not calibrated.
        if isSwitchOn {
            try Program.run(["systemctl", "disable", "--now", Self.unit], timeout: Self.systemctlTimeout)
            say("The switch is disabled.")
        }
        guard Files.exists(path) else { return }
        try change { () throws(Errno) in try Files.remove(path) }
        reloadDaemon()
        say("Removed \(path.printable).")
    }

    private func save(_ solution: HingeSolution, lid: String, base: String) throws(CommandError) {
        func text(_ offset: Vector) -> String {
            (0..<3).map { String(Float(offset[$0])) }.joined(separator: ", ")
        }
        let lines = [
            "LidSensor=\"\(lid)\"", "BaseSensor=\"\(base)\"", "LidMatrix=\(solution.lid.matrix)",
            "BaseMatrix=\(solution.base.matrix)",
            "LidOffset=\(text(solution.lid.offset))", "BaseOffset=\(text(solution.base.offset))",
            "LidScale=\(Float(solution.lid.scale))", "BaseScale=\(Float(solution.base.scale))",
        ]
        try save(lines, saying: "The base's sensor is \(base.printable).")
    }

    /// Saves the lines of `[Hinge]`, and waits until the daemon goes by them.
    private func save(_ lines: [String], saying finding: String) throws(CommandError) {
        let head = ["# Written by \"uprightctl calibrate --hinge\", and removed by its --undo.", "[Hinge]"]
        try change { () throws(Errno) in
            try Files.replace(path, with: Array((head + lines).map { $0 + "\n" }.joined().utf8))
        }
        say("\n\(finding) Saved in \(path.printable).")
        reloadDaemon()

        // What was checked must be what the daemon uses, or the switch may not be offered.
        guard let saved = try? SettingsFile(path: configurationPath).settings, saved.isHingeChecked else {
            throw .failed(
                "[Hinge] in \(configurationPath.printable) overrides it. Remove that, and try again.")
        }
        let deadline = Uptime.awake + Self.reloadTimeout
        while try !isInUse(saved) {
            guard Uptime.awake < deadline else {
                throw .failed("the daemon does not use it. Run 'uprightctl doctor' to see why.")
            }
            try daemon.run(for: 0.1)
        }
    }

    private func isInUse(_ saved: Settings) throws(CommandError) -> Bool {
        let inForce = try daemon.status().settings
        guard saved.values.allSatisfy({ !$0.key.hasPrefix("Hinge.") || inForce[$0.key] == $0.value }) else {
            return false
        }
        let reply = try daemon.call(
            "GetAll", of: Hinge.calibration.properties, [.string(Hinge.calibration.interface)])
        return HingeProperties(reply.first?.asDictionary ?? [:]).isChecked
    }

    /// Fails now, and not after the owner's work, if the result could not be saved.
    private func checkFolder() throws(CommandError) {
        try change { () throws(Errno) in
            try Files.checkWritable(Files.ancestors(of: path).dropFirst().first ?? ".")
        }
    }

    private func offerSwitch(in dialogue: CalibrationDialogue?) throws(CommandError) {
        guard !arguments.has(.session) else { return }
        if let name = FirmwareSwitch.name() {
            return say(
                "Desktops use the machine's own switch, \(name.quoted). If that is dead, see 'uprightctl doctor'."
            )
        }
        say("With the switch, desktops rotate and turn the keyboard off while the machine is folded.")
        let answer = try dialogue?.ask("Enable the switch? Answer y or n.") ?? "yes"
        guard ["y", "yes"].contains(answer.lowercased()) else {
            return say("To enable it later: sudo systemctl enable --now \(Self.unit)")
        }
        try Program.run(["systemctl", "enable", "--now", Self.unit], timeout: Self.systemctlTimeout)
        say("The switch is enabled. If the keyboard is ever off, close the lid for two seconds.")
    }

    private func reloadDaemon() {
        guard daemon.provider() == .upright, let process = daemon.process(of: Rotation.busName).processID
        else { return }
        kill(pid_t(process), SIGHUP)
    }

    private func change(_ action: () throws(Errno) -> Void) throws(CommandError) {
        do {
            try action()
        } catch {
            let remedy = error == .permissionDenied ? " Run this with sudo." : ""
            throw .failed("cannot change \(path.printable): \(error).\(remedy)")
        }
    }

    private func say(_ text: String) {
        Output.line(Output.fitted(text, margin: 0))
    }
}
