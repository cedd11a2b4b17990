import OrientationCore
import UprightText

/// What the kernel and udev offer.
extension Check {
    static let sensor: Check = Check(name: "sensor") { evidence in
        if let sensor = evidence.accelerometer {
            let rivals = evidence.sensors.displayRivals(under: evidence.settings)
            return [.ok("\(sensor.title), read by \(sensor.method.rawValue)")]
                + rivals.map { doubt(of: sensor, against: $0, in: evidence) }
        }
        guard !evidence.isSwitchedOff else {
            return [.chosen(.switchedOff, "Sensor=off in the configuration switches the accelerometer off")]
        }
        guard evidence.accelerometers.isEmpty else {
            return evidence.accelerometers.map { passedOver($0, in: evidence) }
        }
        guard !evidence.hasSensorCore else {
            return [
                .fault(
                    .noSensor, "no accelerometer found, though there is a Qualcomm DSP",
                    advice: "Its sensors need the package upright-ssc, and often hexagonrpcd. "
                        + "If both are installed, see 'journalctl -u upright -u \"upright-ssc*\"'.")
            ]
        }
        guard let listed = evidence.firmwareSensors.first else {
            return [
                .fault(
                    .noSensor, "no accelerometer found",
                    advice: "If this machine has one, the kernel lacks its driver or firmware. "
                        + "Look for errors with 'sudo dmesg | grep -iE \"iio|accel|sensor|ish\"', and try a newer kernel."
                )
            ]
        }
        return [
            .fault(
                .noDriver, "no accelerometer found, though the firmware lists \(listed.printable)",
                advice:
                    "Its driver is missing or failed. Look for that name in 'sudo dmesg', and try a newer kernel."
            )
        ]
    }

    static let matrix: Check = Check(name: "matrix") { evidence in
        guard let sensor = evidence.accelerometer else { return [.skipped("no sensor")] }
        let faults = sensor.problems.map { problem in
            Finding.fault(
                .malformedMatrix, problem,
                advice:
                    "Correct it in /etc/udev/hwdb.d or the udev rule that sets it, or run 'sudo uprightctl calibrate --save'."
            )
        }
        guard faults.isEmpty else { return faults }
        guard let mounting = sensor.mounting else { return [.skipped("it needs none")] }
        let used = "\(mounting.matrix) (\(mounting.matrixOrigin.phrase))"
        guard let kernel = mounting.overriddenMatrix else { return [.ok(used)] }
        let source = mounting.matrixOrigin == .udev ? "a hwdb entry or udev rule" : "MountMatrix"
        return [.chosen(.overriddenMatrix, "\(used): \(source) overrides the kernel's, which is \(kernel)")]
    }

    static let hwdb: Check = Check(name: "hwdb") { evidence in
        let local = evidence.hwdb
        func places(_ state: LocalEntries.State, among entries: [LocalEntries.Entry]) -> [String] {
            entries.filter { $0.state == state }.map(\.place)
        }
        let apply = HwdbFile.howToApply
        let faults: [Finding] =
            local.problems.map { .fault(.hwdbSyntax, $0, advice: "Correct it, then " + apply) }
            + places(.notApplied, among: local.entries).map {
                .fault(
                    .hwdbNotApplied, "\($0) matches, but the sensor does not have its values",
                    advice: "To apply it, " + apply)
            }
        guard faults.isEmpty else { return faults }
        // An entry for something else, such as a proximity level, does not excuse a matrix that is lost.
        let matrices = local.entries.filter(\.setsMatrix)
        let judged = matrices.isEmpty ? local.entries : matrices
        if let place = places(.inForce, among: judged).last { return [.ok("\(place) is in force")] }
        // One file may serve several machines, so an entry that does not match is a fault only if none does.
        guard let place = places(.unmatched, among: judged).last else {
            return [local.unreadable.first.map(Finding.skipped) ?? .ok("no local entry")]
        }
        guard evidence.accelerometers.contains(where: { !$0.sysPath.isEmpty }) else {
            return [.skipped("no sensor")]
        }
        let advice =
            local.pattern.map { "Its match line should be \($0) here. Change it, then " + apply }
            ?? "udev does not look this sensor up. Instead, \(evidence.howToSet("MountMatrix", under: "Accelerometer"))."
        return [.fault(.hwdbNoMatch, "\(place) matches no sensor of this machine", advice: advice)]
    }

    private static func doubt(of sensor: SensorReport, against rival: SensorReport, in evidence: Evidence)
        -> Finding
    {
        guard rival.isTied else {
            let cause = rival.activity.lastError.map { ": " + $0 } ?? ""
            return .warning(
                .spareInUse, "it stands in for \(rival.title), which keeps failing" + cause,
                advice: "See 'sudo dmesg' for the driver's errors.")
        }
        return .warning(
            .twoDisplaySensors, "\(rival.title) also counts as the display's, so one may be the keyboard's",
            advice:
                "Tilt only the screen while 'uprightctl monitor' runs. If the tilt changes, "
                + evidence.howToSet("Sensor=" + sensor.id, under: "Accelerometer")
                + ". If it does not, set Sensor=\(rival.id) instead.")
    }

    private static func passedOver(_ sensor: SensorReport, in evidence: Evidence) -> Finding {
        let message = "\(sensor.title) is not used: \(sensor.usageReason)"
        if sensor.isHidden { return .chosen(.sensorIgnored, message) }
        guard sensor.location == "base" else {
            return .fault(.sensorIgnored, message, advice: sensor.howToChoose)
        }
        return .fault(
            .baseSensorOnly, "\(sensor.title) is in the base, which does not turn with the display",
            advice:
                "The display's sensor may lack a driver: see 'sudo dmesg'. If this one does turn with the display, "
                + evidence.howToSet("Sensor=" + sensor.id, under: "Accelerometer") + ".")
    }
}
