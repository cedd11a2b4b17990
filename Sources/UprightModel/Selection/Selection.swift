import OrientationCore
import UprightSettings
import UprightText

/// The choice of a sensor for each role.
///
/// For each kind, the sensors are ranked by their evidence, and those that cannot serve are set aside. The best
/// that is not failing is put in use, and the rest are spares.
package struct Selection: Sendable {
    /// Every sensor, by kind and then best first.
    package private(set) var candidates: [Candidate] = []

    package init() {}

    /// - Parameters:
    ///   - previous: Where the evidence is equal, it decides between two sensors of one parent.
    ///   - failing: The sensors that yield to a spare.
    package init(
        from catalog: Catalog, under settings: Settings, after previous: Selection = Selection(),
        failing: Set<SensorKey> = []
    ) {
        let sensors = catalog.sensors.map { $0.located(by: settings) }
        for kind in SensorKind.allCases {
            let current = previous.candidates.first { $0.sensor.kind == kind && $0.usage != .ignored }
            let ranked = sensors.filter { $0.kind == kind }.sorted {
                $0.precedes($1, current: current?.sensor.device)
            }
            var contest = Contest(ranked: ranked.map { candidate(for: $0, from: catalog, under: settings) })
            contest.decide(under: settings, failing: failing)
            candidates += contest.ranked
        }
        pollSharedChips()
    }

    package subscript(role: Role) -> Sensor? { candidates.first { $0.role == role }?.sensor }

    /// A device has one buffer, and raw reads of many chips fail while it runs.
    private mutating func pollSharedChips() {
        for index in candidates.indices where candidates[index].sensor.methods.count > 1 {
            guard !siblingsInUse(of: candidates[index].sensor).isEmpty else { continue }
            candidates[index].sensor.methods = [.polling]
            candidates[index].sensor.methodReason = "the chip serves several kinds of sensor"
        }
    }

    private func siblingsInUse(of sensor: Sensor) -> [Sensor] {
        candidates.filter { $0.usage == .inUse }.map(\.sensor)
            .filter { $0.device == sensor.device && $0.kind != sensor.kind }
    }

    private func candidate(for sensor: Sensor, from catalog: Catalog, under settings: Settings) -> Candidate {
        var candidate = Candidate(sensor: sensor)
        candidate.sensor.apply(settings)
        let reason = reasonToIgnore(candidate.sensor, from: catalog, under: settings)
        candidate.usage = reason == nil ? .spare : .ignored
        candidate.reason = reason ?? "another one is in use"
        return candidate
    }

    /// Why claims on its kind cannot get it.
    private func reasonToIgnore(_ sensor: Sensor, from catalog: Catalog, under settings: Settings) -> String?
    {
        if sensor.isRequested { return sensor.location == "base" ? "it is in the base" : nil }
        let reason =
            switch settings[sensor.kind].choice {
            case .off: "the configuration switches this kind off"
            case .named(let name): Self.mismatch(of: sensor, with: name)
            case .automatic: Self.reasonToPassOver(sensor, from: catalog, under: settings)
            }
        return reason ?? obstacle(toReading: sensor)
    }

    private static func mismatch(of sensor: Sensor, with name: String) -> String? {
        let names = [sensor.id, sensor.name, sensor.label].compactMap { $0?.lowercased() }
        guard !names.contains(name.lowercased()) else { return nil }
        let hint = Spelling.suggestion(for: name, among: names + ["auto", "off"])
        return "the configuration asks for \(name.quoted)"
            + (hint.map { " (did you mean \($0.printable)?)" } ?? "")
    }

    /// Why it is not used unless the configuration names it.
    private static func reasonToPassOver(_ sensor: Sensor, from catalog: Catalog, under settings: Settings)
        -> String?
    {
        if sensor.kind == .hinge, settings.hinge.baseSensor != nil {
            return "the configuration names a BaseSensor, to work the angle out from"
        }
        if let reason = sensor.evidence.reasonToIgnore { return reason }
        if let location = sensor.location, location != "display" {
            return "it is in the \(location), not the display"
        }
        if sensor.inputParent.map(catalog.joysticks.values.contains) == true {
            return "it is part of a game controller"
        }
        return nil
    }

    private func obstacle(toReading sensor: Sensor) -> String? {
        if sensor.methods == [.buffer], siblingsInUse(of: sensor).contains(where: { $0.methods == [.buffer] })
        {
            return "it has no raw files, and another sensor has the chip's buffer"
        }
        if sensor.kind == .proximity, sensor.threshold == nil {
            return "it has no threshold: set Threshold under [Proximity] in the configuration"
        }
        return nil
    }
}
