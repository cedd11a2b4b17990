import OrientationCore
import UprightHardware
import UprightLinux
import UprightSettings
import UprightText

/// `calibrate --undo`: removes the saved entries, and names whatever still gives a sensor its matrix.
func undoCalibration() throws(CommandError) {
    func say(_ text: String) { Output.line(Output.fitted(text.printable, margin: 0)) }

    UnixSignal.block(UnixSignal.endings)
    let hwdb = LocalHwdb()
    let settings = (try? SettingsFile(path: SettingsFile.defaultPath))?.settings ?? Settings()
    let sensors = SensorSurvey.reports(settings: settings).filter { $0.kind == .accelerometer }
    let removed = try hwdb.undo(for: sensors.map(\.sysPath))
    if !removed.isEmpty { say("Removed from \(hwdb.file.path), and no longer in use:") }
    for entry in removed { ([""] + entry.lines).forEach { Output.line($0.printable) } }

    var remaining: [String] = []
    for sensor in sensors {
        let places = hwdb.places(mounting: HwdbKeys(sysPath: sensor.sysPath))
        remaining += places.map {
            "\($0), applies to \(sensor.title), and is left alone: --undo removes only marked entries of "
                + "\(Files.lastComponent(of: hwdb.file.path)). Delete it, then \(HwdbFile.howToApply)"
        }
        if sensor.mounting?.matrixOrigin == .configuration {
            remaining.append(
                "\(sensor.title) has its matrix from MountMatrix in \(SettingsFile.defaultPath).")
        } else if sensor.mounting?.matrixOrigin == .udev, places.isEmpty, removed.isEmpty {
            remaining.append(
                "\(sensor.title) has its matrix from the system's hwdb or a udev rule. If you have deleted an "
                    + "entry by hand, \(HwdbFile.howToApply)")
        }
    }
    if removed.isEmpty {
        say(
            "\(remaining.isEmpty ? "Nothing to undo" : "Not undone"): \(hwdb.file.path) has no saved calibration."
        )
    }
    for remark in remaining {
        Output.line()
        say(remark)
    }
}
