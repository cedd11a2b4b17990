import UprightClient
import UprightLinux
import UprightProtocol

/// The end of `setup`: the owner turns the machine once, and is offered the calibration that it needs.
struct TurnCheck {
    /// Seconds to pick the machine up and turn it.
    private static let turnTimeout: Double = 30

    let daemon: DaemonConnection
    let dialogue: SetupDialogue
    let session: DesktopSession
    /// Whether `autorotate` waits for tablet mode.
    let needsFold: Bool

    /// Returns whether nothing is known to be wrong.
    func run() throws(CommandError) -> Bool {
        daemon.startDaemon()
        guard let rotation = try? daemon.rotation() else {
            let fault: ClientFault = daemon.provider() == .stock ? .unsupported : .absent
            dialogue.say("The turn cannot be checked: \(daemon.explain(fault))")
            return false
        }
        guard (try? daemon.accelerometer()) != nil else {
            dialogue.say(
                "There is no accelerometer, so only 'uprightctl rotate' and 'uprightctl lock' turn the screen. "
                    + "If this machine has one, run 'uprightctl doctor'.")
            return true
        }
        let isHingeRight = try offerHinge()
        let laptop = try laptopFinding()
        if let laptop, laptop.code != .tabletModeOff {
            explain(laptop)
            return false
        }
        let needsFold = try mayWaitForHiddenSwitch() || needsFold || laptop != nil
        if needsFold { dialogue.say("The screen turns only while the keyboard is folded back or detached.") }
        guard !rotation.isLocked else {
            dialogue.say("Rotation is locked, so no turn is checked. 'uprightctl unlock' frees it.")
            return isHingeRight
        }
        let isRight = dialogue.isUnattended ? true : try isTurnRight(folding: needsFold)
        return isRight && isHingeRight
    }

    /// Why GNOME or KDE takes the machine for a laptop now, as `doctor` would say it.
    private func laptopFinding() throws(CommandError) -> Finding? {
        guard session.selfRotatingName != nil else { return nil }
        let evidence = try Evidence(ofTabletModeIn: session, through: daemon)
        return evidence.laptopCause.map(evidence.finding).flatMap { $0.code == nil ? nil : $0 }
    }

    /// Whether the desktop goes by a switch that this user cannot read.
    private func mayWaitForHiddenSwitch() throws(CommandError) -> Bool {
        guard [.gnome, .plasma].contains(DesktopFamily(session)) else { return false }
        return try Evidence(ofTabletModeIn: session, through: daemon).tabletSwitch == .unreadable
    }

    private func explain(_ finding: Finding) {
        dialogue.say("The screen will not turn yet: \(finding.message). \(finding.advice ?? "")")
    }

    private func isTurnRight(folding needsFold: Bool) throws(CommandError) -> Bool {
        let client = try daemon.acquire(ClientRequest(claims: [.sensor(.accelerometer)]))
        let before = client.state.orientation
        dialogue.say(
            (needsFold ? "Fold the keyboard back. " : "")
                + "Hold the screen up in front of you, and turn it a quarter turn, like a steering wheel.")
        var first = before
        try daemon.run(for: Self.turnTimeout) {
            // A machine that lay flat gets its first orientation when it is picked up.
            first = first ?? client.state.orientation
            return client.state.orientation != first
        }
        guard client.state.orientation != first else {
            dialogue.say("No turn was seen. 'uprightctl doctor' finds out why.")
            return false
        }
        if dialogue.confirm("Is the picture upright now?") { return true }
        if let laptop = try laptopFinding() {
            explain(laptop)
            return false
        }
        dialogue.say(
            "If the picture did not move, run 'uprightctl doctor'. If it turned the wrong way, the sensor needs "
                + "to be calibrated.")
        return try offer("calibrate", "--save") ?? false
    }

    /// A machine with two accelerometers need not fold back, so declining leaves nothing undone.
    private func offerHinge() throws(CommandError) -> Bool {
        let hasHingeSensor = try daemon.sensors().contains { $0.kind == .hinge && $0.usage == .inUse }
        let hasBaseSensor = try daemon.status().baseSensor != nil
        guard hasHingeSensor || hasBaseSensor, TabletModeSwitch.all().isEmpty
        else { return true }
        dialogue.say("Nothing tells desktops when this machine is folded, so its keyboard stays on then.")
        return try offer("calibrate", "--hinge") ?? true
    }

    /// Returns whether the command succeeded, or nil if it was not run.
    private func offer(_ words: String...) throws(CommandError) -> Bool? {
        let shown = "'sudo uprightctl \(words.joined(separator: " "))'"
        guard !dialogue.isUnattended, dialogue.confirm("Run \(shown) now?") else {
            dialogue.say("You can run \(shown) at any time.")
            return nil
        }
        let child: ChildProcess
        do {
            child = try ChildProcess((Process.isRoot ? [] : ["sudo"]) + [StartCommand.program] + words)
        } catch {
            throw .failed("cannot run \(shown): \(error).")
        }
        while true {
            if let status = child.statusIfEnded() { return status == 0 }
            try daemon.run(for: 0.2)
        }
    }
}
