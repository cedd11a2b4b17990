import OrientationCore
import UprightLinux
import UprightSettings
import UprightText

/// The sensors that are present, and the choice among them.
package struct Catalog: Sendable {
    /// By the sysfs path of their device.
    var hardware: [String: [Sensor]] = [:]
    /// The physical device of each joystick, by the joystick's sysfs path.
    var joysticks: [String: String] = [:]
    var simulated: [Sensor] = []

    /// Every sensor of a kind, best first, with the settings applied and its role decided.
    ///
    /// - Parameter incumbent: The one in use. It keeps its place against a newcomer that is no better.
    package func sensors(of kind: SensorKind, under settings: Settings, incumbent: Sensor? = nil) -> [Sensor]
    {
        func order(_ sensor: Sensor) -> (Sensor.Rank, Int, Int, String) {
            let name = Files.lastName(in: sensor.report.sysPath)
            return (sensor.rank, incumbent?.isSameDevice(as: sensor) == true ? 0 : 1, name.count, name)
        }
        var sensors = (simulated + hardware.values.joined()).filter { $0.kind == kind }
        Self.numberTwins(&sensors)
        sensors.sort { order($0) < order($1) }
        var isTaken = false
        for index in sensors.indices {
            sensors[index].apply(settings)
            if let objection = objection(to: sensors[index], under: settings) {
                sensors[index].report.role = .ignored
                sensors[index].report.roleReason = objection
            } else {
                sensors[index].report.role = isTaken ? .spare : .inUse
                sensors[index].report.roleReason = isTaken ? "another one is in use" : ""
                isTaken = true
            }
        }
        return sensors
    }

    mutating func noteIfJoystick(_ device: DeviceRecord) {
        if device.properties["ID_INPUT_JOYSTICK"] == "1" { joysticks[device.sysPath] = device.hardwarePath }
    }

    /// One hub can have two sensors of one name. Their parents are numbered in the same order at each boot.
    private static func numberTwins(_ sensors: inout [Sensor]) {
        func order(_ sensor: Sensor) -> (Int, String, String) {
            let parent = sensor.report.sysPath.split(separator: "/").dropLast().joined(separator: "/")
            return (parent.count, parent, sensor.report.sysPath)
        }
        sensors.sort { order($0) < order($1) }
        var counts: [String: Int] = [:]
        for index in sensors.indices {
            let id = sensors[index].report.id
            counts[id, default: 0] += 1
            if let count = counts[id], count > 1 { sensors[index].report.id += "~\(count)" }
        }
    }

    private func objection(to sensor: Sensor, under settings: Settings) -> String? {
        if sensor.rank == .requested { return nil }
        switch settings[sensor.kind].choice {
        case .off:
            return "the configuration switches this kind off"
        case .named(let name):
            let names = [sensor.report.id, sensor.report.name, sensor.label].compactMap { $0?.lowercased() }
            if !names.contains(name.lowercased()) {
                let hint = Spelling.suggestion(for: name, among: names + ["auto", "off"])
                return "the configuration asks for \(name.quoted)"
                    + (hint.map { " (did you mean \($0.printable)?)" } ?? "")
            }
        case .automatic:
            if let location = sensor.report.location, location != Sensor.displayLocation {
                return "it is in the \(location), not the display"
            }
            let device = DeviceRecord(sysPath: sensor.report.sysPath, properties: [:])
            if case .inputAxes = sensor.access, device.hardwarePath.map(joysticks.values.contains) == true {
                return "it is part of a game controller"
            }
        }
        if case .iio(let layout) = sensor.access, layout.ways.isEmpty { return layout.reason }
        if sensor.kind == .proximity, sensor.threshold == nil {
            return "it has no threshold: set Threshold under [Proximity] in the configuration"
        }
        return nil
    }
}

extension Sensor {
    fileprivate mutating func apply(_ settings: Settings) {
        if kind == .accelerometer { sensitivity = settings.sensitivity }
        guard rank != .requested else { return }
        if kind == .light { smoothing = settings.lightSmoothing }
        if case .iio(var layout) = access {
            if kind == .proximity { threshold = settings.proximityThreshold ?? threshold }
            if settings[kind].forcesPolling { layout.forcePolling() }
            access = .iio(layout)
            (report.method, report.methodReason) = access.firstMethod
        }
        guard var mounting = report.mounting else { return }
        if let matrix = settings.mountMatrix {
            (mounting.matrix, mounting.matrixOrigin) = (matrix, .configuration)
        }
        if let sign = settings.tiltSign {
            (mounting.tiltSign, mounting.tiltSignOrigin) = (sign, .configuration)
        }
        mounting.matrix = mounting.matrix.withDerivedThirdRow(sign: mounting.tiltSign)
        report.mounting = mounting
    }
}
