import OrientationCore
import UprightText

/// What the sensors that do not turn the screen read. Their troubles are warnings, and an absent one gets no line.
extension Check {
    static let light: Check = ambient(
        .light,
        howToChange: "Shine a lamp at it while this runs. If the level stays, look for a shutter or a "
            + "sticker over it. A camera's shutter often covers it too.")
    static let proximity: Check = ambient(
        .proximity,
        howToChange: "Cover it and uncover it while this runs. If the value stays, reload its driver.")
    static let compass: Check = ambient(
        .compass,
        howToChange: "Turn the machine on the table while this runs. If the heading stays, reload its driver."
    )

    /// Seconds after which an unchanged value is worth a remark.
    private static let steadyTime: Double = 2

    /// - Parameter howToChange: How to tell a steady value from a stuck one.
    private static func ambient(_ kind: SensorKind, howToChange: String) -> Check {
        Check(name: kind.rawValue) { evidence in
            let sensors = evidence.sensors.filter { $0.kind == kind }
            guard let first = sensors.first else { return [] }
            let sensor = sensors.first { $0.usage == .inUse }
            let unused = kind == .proximity ? evidence.proximityWithoutThreshold : nil
            guard sensor != nil || unused != nil else {
                return [.chosen(.sensorIgnored, "\(first.title) is not used: \(first.usageReason)")]
            }
            guard evidence.status != nil else { return [.skipped("needs uprightd")] }
            guard let watch = evidence.ambient else { return [privateReading] }
            guard let sensor else {
                return unused.map { [missingThreshold(of: $0, in: evidence)] } ?? []
            }
            // A reading that is withheld looks like one that never came.
            if !evidence.isAtScreen, sensor.activity.sampleAge == nil, sensor.activity.lastError == nil {
                return [privateReading]
            }
            return [reading(of: sensor, during: watch, howToChange: howToChange)]
        }
    }

    private static var privateReading: Finding {
        .skipped("only root and the user at the screen may read it")
    }

    private static func reading(of sensor: SensorReport, during watch: AmbientWatch, howToChange: String)
        -> Finding
    {
        guard sensor.activity.isRunning else { return privateReading }
        guard !sensor.isSilent(failedReads: watch.failedReads[sensor.kind] ?? 0) else {
            let cause = sensor.activity.lastError.map { ": " + $0 } ?? ""
            return .warning(
                .deadSensor, "\(sensor.title) gives no reading" + cause,
                advice:
                    "See 'sudo dmesg' for the driver's errors. Reload the driver, or power the machine off and on."
            )
        }
        // The daemon withholds this time from the same users as the reading.
        guard let unchanged = sensor.activity.unchangedFor else { return privateReading }
        let message = "\(sensor.title) reads \(watch.state.text(of: sensor.kind))"
        guard unchanged >= steadyTime else { return .ok(message) }
        // A steady room gives a steady value too, so this is no warning.
        var finding = Finding.chosen(.steadyReading, message + ", unchanged for \(unchanged.fixed(0)) s")
        finding.advice = howToChange
        return finding
    }

    private static func missingThreshold(of sensor: SensorReport, in evidence: Evidence) -> Finding {
        let subject = "\(sensor.title) is not used, because it has no threshold"
        guard let raw = evidence.ambient?.rawProximity else {
            return .warning(
                .noThreshold, subject + ", and its raw value cannot be read",
                advice: "Run this with sudo. If it stays so, see 'sudo dmesg' for the driver's errors.")
        }
        let low = raw.lowerBound
        let high = raw.upperBound
        let values = low == high ? low.fixed(0) : "\(low.fixed(0)) to \(high.fixed(0))"
        // One range cannot tell a hand from noise, so the owner compares two.
        return .warning(
            .noThreshold, subject + ". It reads " + values,
            advice: "Run this twice: with the sensor clear, and with your hand over it throughout. "
                + "Take the value halfway between the highest clear reading and the lowest covered one, "
                + "rounded up. Then \(evidence.howToSet("Threshold=VALUE", under: "Proximity")).")
    }
}

extension Evidence {
    /// A proximity sensor that only needs a threshold, unless another is in use or the owner wants none.
    var proximityWithoutThreshold: SensorReport? {
        let candidates = sensors.filter { $0.kind == .proximity }
        guard settings["Proximity.Sensor"] != "off", !candidates.contains(where: { $0.usage == .inUse })
        else {
            return nil
        }
        return candidates.first { $0.lacksThreshold && !$0.isHidden }
    }
}
