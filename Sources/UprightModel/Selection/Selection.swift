import OrientationCore
import UprightSettings
import UprightText

/// The choice of a sensor for each role.
package struct Selection: Sendable {
    /// Every sensor, by kind and then best first.
    package private(set) var candidates: [Candidate] = []

    package init() {}

    /// - Parameters:
    ///   - previous: Where the evidence is equal, it decides between two sensors of one parent.
    ///   - failing: For each kind, the devices that yield to a spare.
    package init(
        from catalog: Catalog, under settings: Settings, after previous: Selection = Selection(),
        failing: [SensorKind: Set<DeviceID>] = [:]
    ) {
        let sensors = catalog.sensors.map { $0.located(by: settings) }
        for kind in SensorKind.withHinge {
            let current = previous.candidates.first { $0.sensor.kind == kind && $0.usage != .ignored }?
                .sensor.device
            let ranked = sensors.filter { $0.kind == kind }.sorted { $0.precedes($1, current: current) }
            var ofKind = ranked.map { candidate(for: $0, from: catalog, under: settings) }
            Self.assignRoles(&ofKind, under: settings, failing: failing[kind] ?? [])
            candidates += ofKind
        }
        // A device has one buffer, and raw reads of many chips fail while it runs.
        for index in candidates.indices where candidates[index].sensor.methods.count > 1 {
            guard !siblingsInUse(of: candidates[index].sensor).isEmpty else { continue }
            candidates[index].sensor.methods = [.polling]
            candidates[index].sensor.methodReason = "the chip serves several kinds of sensor"
        }
    }

    package subscript(role: Role) -> Sensor? { candidates.first { $0.role == role }?.sensor }

    private func candidate(for sensor: Sensor, from catalog: Catalog, under settings: Settings) -> Candidate {
        var candidate = Candidate(sensor: sensor)
        candidate.sensor.apply(settings)
        let reasonToIgnore = reasonToIgnore(to: candidate.sensor, from: catalog, under: settings)
        (candidate.usage, candidate.reason) =
            reasonToIgnore.map { (.ignored, $0) } ?? (.spare, "another one is in use")
        return candidate
    }

    /// - Parameter ranked: Those of one kind, best first.
    private static func assignRoles(
        _ ranked: inout [Candidate], under settings: Settings, failing: Set<DeviceID>
    ) {
        let base = ranked.firstIndex {
            $0.usage == .ignored && $0.sensor.location == "base" && $0.sensor.standing.reasonToIgnore == nil
        }
        if let base, settings[.accelerometer].choice != .off { ranked[base].role = .baseAccelerometer }
        let suitable = ranked.indices.filter { ranked[$0].usage == .spare }
        guard let best = suitable.first else { return }
        ranked[best].sensor.applyMounting(from: settings)

        // An accessory is no stand-in for the machine's own.
        let standIns = suitable.filter { ranked[$0].sensor.standing.doubt == nil }
        let chosen =
            (standIns.isEmpty ? suitable : standIns).first { !failing.contains(ranked[$0].sensor.device) }
            ?? best
        let winner = ranked[chosen].sensor
        let spares = suitable.filter { $0 != chosen }
        // Of two accelerometers that do not say where they are, the second is probably the base's. It is no
        // spare if the configuration names the first.
        let second = ranked.indices.first { index in
            let standing = ranked[index].sensor.standing
            let isBuiltIn = standing.doubt == nil && standing.reasonToIgnore == nil
            let isPassedOver = settings[.accelerometer].choice != .automatic && !suitable.contains(index)
            return isBuiltIn && (isPassedOver || index > chosen && suitable.contains(index))
        }
        if winner.kind == .accelerometer, winner.standing.rank != .requested, base == nil, let second {
            ranked[second].role = .baseAccelerometer
        }
        for index in spares {
            ranked[index].isTied = index > chosen && winner.precedence(over: ranked[index].sensor) == nil
            if index < chosen { ranked[index].reason = "it keeps failing" }
        }
        (ranked[chosen].usage, ranked[chosen].role) = (.inUse, Role(claiming: winner.kind))
        ranked[chosen].reason =
            switch spares.first.map({ ranked[$0].sensor }) {
            case let other? where chosen != best: "\(other.title) keeps failing"
            case let other?:
                winner.precedence(over: other)?.reason
                    ?? "it comes before its equal, \(other.title), in sysfs"
            case nil: ranked.count > 1 ? "no other is suitable" : ""
            }
    }

    private func siblingsInUse(of sensor: Sensor) -> [Sensor] {
        candidates.filter { $0.usage == .inUse }.map(\.sensor).filter {
            $0.device == sensor.device && $0.kind != sensor.kind
        }
    }

    /// Why claims on its kind cannot get it.
    private func reasonToIgnore(to sensor: Sensor, from catalog: Catalog, under settings: Settings) -> String?
    {
        if sensor.standing.rank == .requested { return sensor.location == "base" ? "it is in the base" : nil }
        if sensor.kind == .hinge, settings[.hinge].choice == .automatic, settings.hinge.baseSensor != nil {
            return "the configuration names a BaseSensor, to work the angle out from"
        }
        switch settings[sensor.kind].choice {
        case .off:
            return "the configuration switches this kind off"
        case .named(let name):
            let names = [sensor.id, sensor.name, sensor.label].compactMap { $0?.lowercased() }
            if !names.contains(name.lowercased()) {
                let hint = Spelling.suggestion(for: name, among: names + ["auto", "off"])
                return "the configuration asks for \(name.quoted)"
                    + (hint.map { " (did you mean \($0.printable)?)" } ?? "")
            }
        case .automatic:
            if let reasonToIgnore = sensor.standing.reasonToIgnore { return reasonToIgnore }
            if let location = sensor.location, location != "display" {
                return "it is in the \(location), not the display"
            }
            if sensor.inputParent.map(catalog.joysticks.values.contains) == true {
                return "it is part of a game controller"
            }
        }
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
