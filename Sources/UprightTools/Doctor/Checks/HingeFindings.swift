import OrientationCore
import UprightText

extension Check {
    /// Says nothing on a machine that has no hinge to measure, and was not set up for one.
    static let hinge: Check = Check(name: "hinge") { evidence in
        guard evidence.status != nil else { return [] }
        guard evidence.state.hinge.isAvailable else { return evidence.missingHinge.map { [$0] } ?? [] }
        guard let hinge = evidence.claimedHinge else { return [.skipped("cannot claim it")] }
        if evidence.isSwitchEnabled, !hinge.isChecked {
            return [
                .warning(
                    .hingeUnchecked,
                    "the tablet-mode switch stays off, because the hinge's sensors have not been checked as they "
                        + "are now set up",
                    advice: "Run 'sudo uprightctl calibrate --hinge'.")
            ]
        }
        let mode = hinge.isTabletMode ? "tablet" : "laptop"
        if let angle = hinge.angle { return [.ok("\(angle) degrees, \(mode)")] }
        let errors = evidence.sensors.filter { [.accelerometer, .hinge].contains($0.kind) }.compactMap {
            sensor in
            sensor.activity.lastError.map { "; \(sensor.title) last failed because \($0)" }
        }
        return [
            .warning(
                .hingeUnknown, "no angle, and the mode is \(mode)" + errors.joined(),
                advice:
                    "Put the machine on a table, and run this again. If there is still none, a sensor has "
                    + "failed or is in another unit: run 'sudo uprightctl calibrate --hinge'.")
        ]
    }
}

extension Evidence {
    private var isHingeCalibrated: Bool { settings["Hinge.BaseSensor", default: "auto"] != "auto" }

    /// Why there is no hinge, if one was set up.
    fileprivate var missingHinge: Finding? {
        let choice = settings["Hinge.Sensor", default: "auto"]
        let hasOurSwitch = (isSwitchEnabled || tabletSwitch != .absent) && firmwareSwitch == nil
        guard isHingeCalibrated || hasOurSwitch || choice != "auto" else { return nil }
        if choice == "off" {
            return status?.configurationProblems.isEmpty == true
                ? .chosen(.hingeUnavailable, "the configuration switches it off")
                : .warning(
                    .hingeUnavailable, "it is off, which a fault in the configuration can cause",
                    advice: "Mend that, and run 'sudo systemctl reload upright'.")
        }
        let absent = ["Sensor", "LidSensor", "BaseSensor"].compactMap { settings["Hinge." + $0] }.first {
            id in
            id != "auto" && !sensors.contains { $0.id.lowercased() == id.lowercased() }
        }
        return .warning(
            .hingeUnavailable,
            absent.map { "its sensor \($0.quoted) is missing" }
                ?? "it lacks a lid's and a base's sensor whose mountings are known",
            advice:
                "See 'uprightctl sensors'. If they are new or have changed, run 'sudo uprightctl calibrate --hinge'."
        )
    }

    /// Whether there is a hinge sensor, or an accelerometer in each half.
    var canMeasureHinge: Bool {
        let hasHingeSensor = sensors.contains { $0.kind == .hinge && $0.usage == .inUse }
        let hasSecond =
            status.map { $0.baseSensor != nil }
            ?? accelerometers.contains { $0.location == "base" || $0.usage == .spare }
        return hasHingeSensor || accelerometer != nil && hasSecond
    }

    /// What the tablet-mode check adds on a machine whose hinge could be measured.
    var hingeFindings: [Finding] {
        guard canMeasureHinge else { return [] }
        if tabletSwitch == .absent {
            // The hinge's own check says why an enabled unit makes no switch.
            guard !isSwitchEnabled || state.hinge.isChecked else { return [] }
            // No warning, because a machine with two accelerometers need not fold back.
            var finding = Finding.chosen(.hingeNotSetUp, "nothing tells desktops when this machine is folded")
            finding.advice =
                state.hinge.isChecked
                ? "Run 'sudo systemctl enable --now \(HingeSetup.unit)'."
                : "If it folds back, run 'sudo uprightctl calibrate --hinge'."
            return [finding]
        }
        guard let name = firmwareSwitch, tabletSwitch != .on else { return [] }
        // In udev's patterns, "?" stands for any byte.
        let pattern = name.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            return byte < 128 && (character.isLetter || character.isNumber || " -_.:".contains(character))
                ? character : "?"
        }
        // After 70-power-switch.rules, or logind would lose a lid switch on the same device.
        let rule = #"SUBSYSTEM=="input", ATTRS{name}=="\#(String(pattern))", ENV{ID_INPUT_SWITCH}="0""#
        var finding = Finding.chosen(
            .firmwareSwitch, "desktops obey \(name.quoted), and not the hinge's angle")
        finding.advice =
            "If that switch stays off while folded, hide it: put the line '\(rule)' in "
            + "/etc/udev/rules.d/71-dead-tablet-switch.rules, restart, and run 'sudo uprightctl calibrate --hinge'."
        return [finding]
    }
}
