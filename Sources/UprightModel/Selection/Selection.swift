import OrientationCore
import UprightSettings
import UprightText

/// The choice of a sensor for each role.
package struct Selection: Sendable {
    /// Every sensor, by kind and then best first.
    package private(set) var candidates: [Candidate] = []

    package init() {}

    /// - Parameter previous: A sensor in use there keeps its place against a newcomer that is no better.
    package init(from catalog: Catalog, under settings: Settings, after previous: Selection = Selection()) {
        let sensors = catalog.sensors
        for kind in SensorKind.allCases {
            let incumbent = previous[Role(claiming: kind)]?.device
            func order(_ sensor: Sensor) -> (Sensor.Rank, Int, PathOrder) {
                (sensor.rank, sensor.device == incumbent ? 0 : 1, PathOrder(sensor.device.sysPath))
            }
            for sensor in sensors.filter({ $0.kind == kind }).sorted(by: { order($0) < order($1) }) {
                add(sensor, from: catalog, under: settings)
            }
        }
        // A device has one buffer, and raw reads of many chips fail while it runs.
        for index in candidates.indices where candidates[index].sensor.methods.count > 1 {
            guard !siblingsInUse(of: candidates[index].sensor).isEmpty else { continue }
            candidates[index].sensor.methods = [.polling]
            candidates[index].sensor.methodReason = "the chip serves several kinds of sensor"
        }
    }

    package subscript(role: Role) -> Sensor? { candidates.first { $0.role == role }?.sensor }

    private mutating func add(_ sensor: Sensor, from catalog: Catalog, under settings: Settings) {
        var candidate = Candidate(sensor: sensor)
        candidate.sensor.apply(settings)
        let role = Role(claiming: sensor.kind)
        if let objection = objection(to: candidate.sensor, from: catalog, under: settings) {
            (candidate.usage, candidate.reason) = (.ignored, objection)
            if sensor.location == "base", self[.baseAccelerometer] == nil {
                candidate.role = .baseAccelerometer
            }
        } else if self[role] == nil {
            (candidate.usage, candidate.role) = (.inUse, role)
            candidate.sensor.applyMounting(from: settings)
        } else {
            candidate.reason = "another one is in use"
        }
        candidates.append(candidate)
    }

    private func siblingsInUse(of sensor: Sensor) -> [Sensor] {
        candidates.filter { $0.role != nil }.map(\.sensor).filter {
            $0.device == sensor.device && $0.kind != sensor.kind
        }
    }

    /// Why claims on its kind cannot get it.
    private func objection(to sensor: Sensor, from catalog: Catalog, under settings: Settings) -> String? {
        if sensor.rank == .requested { return nil }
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
