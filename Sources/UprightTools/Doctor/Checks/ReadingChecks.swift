import OrientationCore
import UprightModel
import UprightText

/// Whether the accelerometer's samples make sense.
extension Check {
    /// In m/s², with room for a cheap chip's offset and for a hand that moves.
    private static let plausibleGravity: ClosedRange<Double> = 6...15

    static let readings: Check = Check(name: "readings") { evidence in
        guard let sensor = evidence.accelerometer else { return [.skipped("no sensor")] }
        guard evidence.status != nil else { return [.skipped("needs uprightd")] }
        if let axis = sensor.activity.frozenAxis {
            let subject = axis.count == 1 ? "axis stays" : "axes stay"
            return [
                .fault(
                    .frozenAxis, "the \(axis) \(subject) at exactly the same value while the device turns",
                    advice:
                        "Reload its driver, or power the machine off and on. If it stays so, the chip is faulty."
                )
            ]
        }
        guard let watch = evidence.watch else { return [.skipped("needs a claim")] }
        guard !watch.sawChange else { return [.ok("arriving and changing")] }
        let remedy =
            sensor.method == .buffer
            ? evidence.howToSet("ForcePolling=yes", under: "Accelerometer")
            : "reload its driver, or power the machine off and on"
        guard !sensor.isSilent(failedReads: watch.failedReads) else {
            let cause = sensor.activity.lastError.map { ": " + $0 } ?? ""
            return [
                .fault(
                    .silent, "the sensor is silent, or gives nothing usable" + cause,
                    advice: "See 'sudo dmesg' for the driver's errors. Then \(remedy).")
            ]
        }
        // A fine chip's last digit flickers even at rest, but a coarse one's does not, and a hub reports only
        // real motion. A device that has stayed flat is on a desk, where any chip's own filter may hold it steady.
        let quirks = Quirks(name: sensor.name, kind: sensor.kind, sysPath: sensor.sysPath)
        let isQuietByDesign = sensor.method != .polling || quirks.contains(.hidesNoise) || watch.isCoarse
        let isOnDesk = [.faceUp, .faceDown].contains(evidence.rotation?.device)
        // One that leans back may be on a stand, or an open laptop.
        let mayBeOnStand = evidence.state.tilt == .tiltedUp
        let isExcused = isOnDesk || (isQuietByDesign || mayBeOnStand) && !watch.askedForMotion
        return [
            Finding(
                verdict: isExcused ? .warning : .fault, code: .frozen,
                message:
                    "frozen at exactly the same value for \((sensor.activity.unchangedFor ?? watch.seconds).fixed(0)) s",
                advice:
                    "Some sensors do that at rest, so run this again while you tilt the device. If it stays so, \(remedy)."
            )
        ]
    }

    static let scale: Check = Check(name: "scale") { evidence in
        guard let sensor = evidence.accelerometer, let gravity = sensor.activity.gravity, gravity > 0 else {
            return [.skipped("no readings")]
        }
        guard !sensor.sysPath.split(separator: "/").contains(where: { $0.hasPrefix("event") }) else {
            return [.skipped("an input device has no unit")]
        }
        guard !plausibleGravity.contains(gravity) else {
            return [.ok("gravity reads \(gravity.compact) m/s²")]
        }
        return [
            .fault(
                .implausibleScale, "gravity reads \(gravity.compact) m/s², not about 9.8",
                advice: "Rotation copes with a wrong scale, but not with a dead axis or a large offset. "
                    + "Check the axes with 'sudo uprightctl monitor --live', and report it to the driver's maintainers."
            )
        ]
    }
}

extension SensorReport {
    /// Seconds. The daemon polls more often than this even on a desk.
    private static let pollingGap: Double = 4
    /// Seconds. The daemon checks a quiet buffer more often than this.
    private static let bufferGap: Double = 30

    /// Whether a sensor that is claimed gives nothing usable.
    ///
    /// - Parameter failedReads: The reads that failed while it was watched.
    func isSilent(failedReads: UInt64) -> Bool {
        guard let age = activity.sampleAge else { return true }
        if method == .polling || failedReads > 0 { return age >= Self.pollingGap }
        return method == .buffer && age >= Self.bufferGap
    }
}
