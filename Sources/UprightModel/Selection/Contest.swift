import OrientationCore
import UprightSettings

/// Gives the sensors of one kind their roles, and says why.
struct Contest {
    /// Best first. Each starts as a spare, or as ignored.
    private(set) var ranked: [Candidate]
    /// The indices of those that could be used.
    private let suitable: [Int]

    init(ranked: [Candidate]) {
        self.ranked = ranked
        suitable = ranked.indices.filter { ranked[$0].usage == .spare }
    }

    mutating func decide(under settings: Settings, failing: Set<SensorKey>) {
        let knownBase = ranked.firstIndex {
            $0.usage == .ignored && $0.sensor.location == "base" && $0.sensor.evidence.reasonToIgnore == nil
        }
        if let knownBase, settings[.accelerometer].choice != .off {
            ranked[knownBase].role = .baseAccelerometer
        }
        guard let best = suitable.first else { return }
        ranked[best].sensor.applyMounting(from: settings)

        let winner = firstWorking(despite: failing) ?? best
        if knownBase == nil, let base = likelyBase(beside: winner, under: settings) {
            ranked[base].role = .baseAccelerometer
        }
        ranked[winner].usage = .inUse
        ranked[winner].role = Role(claiming: ranked[winner].sensor.kind)
        ranked[winner].reason = reasonForChoosing(winner)
        for spare in suitable where spare < winner { ranked[spare].reason = "it keeps failing" }
        for spare in suitable where spare > winner {
            ranked[spare].isTied = ranked[winner].sensor.precedence(over: ranked[spare].sensor) == nil
        }
    }

    /// An accessory's sensor is no stand-in for the machine's own.
    private func firstWorking(despite failing: Set<SensorKey>) -> Int? {
        let builtIn = suitable.filter { !ranked[$0].sensor.evidence.mayBeExternal }
        return (builtIn.isEmpty ? suitable : builtIn).first { !failing.contains(ranked[$0].sensor.key) }
    }

    /// Of two accelerometers that do not say where they are, the second is probably the base's.
    private func likelyBase(beside winner: Int, under settings: Settings) -> Int? {
        guard ranked[winner].sensor.kind == .accelerometer, !ranked[winner].sensor.isRequested else {
            return nil
        }
        // If the configuration names the first, the second is not among the suitable ones.
        let isNamed = settings[.accelerometer].choice != .automatic
        return ranked.indices.first { index in
            let evidence = ranked[index].sensor.evidence
            let isSecond = suitable.contains(index) ? index > winner : isNamed
            return isSecond && !evidence.mayBeExternal && evidence.reasonToIgnore == nil
        }
    }

    private func reasonForChoosing(_ winner: Int) -> String {
        guard let rival = suitable.first(where: { $0 != winner }) else {
            return ranked.count > 1 ? "no other is suitable" : ""
        }
        let other = ranked[rival].sensor
        guard rival > winner else { return "\(other.title) keeps failing" }
        return ranked[winner].sensor.precedence(over: other)?.reason
            ?? "it comes before its equal, \(other.title), in sysfs"
    }
}
