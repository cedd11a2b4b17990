import OrientationCore
import UprightText

/// What the tablet-mode check adds on a machine whose hinge could be measured.
extension Evidence {
    var hingeFindings: [Finding] {
        let hasHingeSensor = sensors.contains { $0.kind == .hinge && $0.role == .inUse }
        let hasSecond =
            status.map { $0.baseSensor != nil }
            ?? accelerometers.contains { $0.location == "base" || $0.role == .spare }
        guard hasHingeSensor || accelerometer != nil && hasSecond else { return [] }
        if tabletSwitch == .absent {
            // No warning, because a machine with two accelerometers need not fold back.
            var finding = Finding.chosen(.hingeNotSetUp, "nothing tells desktops when this machine is folded")
            finding.advice = "If it folds back, run 'sudo uprightctl calibrate --hinge'."
            return [finding]
        }
        guard let name = firmwareSwitch, tabletSwitch != .on else { return [] }
        // In udev's patterns, "?" stands for any byte.
        let pattern = name.utf8.map { byte in
            let character = Character(Unicode.Scalar(byte))
            return byte < 128 && (character.isLetter || character.isNumber || " -_.:".contains(character))
                ? character : "?"
        }
        let rule = #"SUBSYSTEM=="input", ATTRS{name}=="\#(String(pattern))", ENV{ID_INPUT_SWITCH}="0""#
        var finding = Finding.chosen(
            .firmwareSwitch, "desktops obey \(name.quoted), and not the hinge's angle")
        finding.advice =
            "If that switch stays off while folded, hide it: put the line \(rule) in "
            + "/etc/udev/rules.d/70-dead-tablet-switch.rules, restart, and run 'sudo uprightctl calibrate --hinge'."
        return [finding]
    }
}
