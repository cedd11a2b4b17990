import OrientationCore
import UprightLinux
import UprightText

/// One page of the dialogue: what stays for a step, and a status that changes.
struct CalibrationPage: Equatable {
    var title: String
    var text: [String]
    var aside: String = ""
    var pose: Pose?
    var status: String
    /// From 0 to 1, while the device must be kept still.
    var progress: Double?

    init(step: Int, waitingFor wait: Calibration.Wait) {
        let wanted = Calibration.poses[step]
        pose = wanted
        title = "Step \(step + 1) of \(Calibration.poses.count): \(wanted.name)"
        text = [wanted.instruction, "Then keep it still for a moment."]
        if step == 0 {
            aside =
                "Go by the picture, even if it is sideways in the case."
        }
        status =
            switch wait {
            case .noSample: "Waiting for the sensor."
            case .untouched where Terminal.hasKeyboard:
                "Already like that? Press Enter, or tip it away and back."
            case .untouched: "Already like that? Tip it away and back."
            case .moving: "Waiting until it is still."
            case .askew: "It is at a slant. Hold it straighter."
            case .sameAs(let earlier) where earlier == step - 1: "Step \(step) is done. Go on to this pose."
            case .sameAs(let earlier): "That is the pose of step \(earlier + 1). Go on to this one."
            case .steadying: "Keep it still."
            }
        if case .steadying(let fraction) = wait { progress = fraction }
    }

    init(checkingLid sensor: SensorReport, against rival: SensorReport, hasSample: Bool) {
        title = "Which sensor is the screen's?"
        text = ["Leave the keyboard on the table.", "Tilt only the screen, well back and forth."]
        aside = "This tests \(sensor.title). The machine also has \(rival.title)."
        let way = Terminal.hasKeyboard ? " If this page stays, press n." : ""
        status = hasSample ? "Tilt it now." + way : "Waiting for the sensor."
    }

    /// - Parameter held: How the device is held according to the new matrix.
    init(confirming held: Pose?) {
        pose = held
        title = "Check the result"
        text = [
            "Turn the device any way you like.", "Does the arrow always point at the ceiling? Answer y or n.",
        ]
        status = held.map { "Now: \($0.name)." } ?? "Waiting for the sensor."
    }

    /// For a window of 80 by 24.
    var lines: [String] {
        let bar = progress.map { " [" + String(repeating: "#", count: Int($0 * 20)).padded(to: 20) + "]" }
        let picture = (pose?.drawing ?? []).map { "".padded(to: 8) + $0 }
        let footer = "uprightctl calibrate. Ctrl-C stops it, and changes nothing.".styled(.dim)
        let blocks = [
            [title.styled(.bold)], text, picture, [status.styled(.green) + (bar ?? "")],
            aside.wrapped(to: 76), [footer],
        ]
        return blocks.filter { !$0.isEmpty }.flatMap { [""] + $0.map { "  " + $0 } }
    }

    /// For a pipe: what this page adds to the one before.
    func lines(after previous: CalibrationPage?) -> [String] {
        guard title == previous?.title else {
            return (previous == nil ? [] : [""]) + [title] + text + (pose?.drawing ?? [])
                + aside.wrapped(to: 76) + [status]
        }
        return status == previous?.status ? [] : [status]
    }
}
