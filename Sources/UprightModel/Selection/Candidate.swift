import OrientationCore
import UprightSettings

/// A sensor with the settings applied, and what it is used for.
package struct Candidate: Equatable, Sendable {
    package internal(set) var sensor: Sensor
    package internal(set) var role: Role?
    package internal(set) var usage: SensorReport.Usage = .spare
    package internal(set) var reason: String = ""
    /// Whether it is a spare with no less evidence than the one in use.
    package internal(set) var isTied: Bool = false

    package var report: SensorReport {
        var report = SensorReport(
            kind: sensor.kind, id: sensor.id, name: sensor.name, sysPath: sensor.device.sysPath)
        (report.role, report.roleReason, report.isTied) = (usage, reason, isTied)
        (report.method, report.methodReason) = (sensor.methods.first ?? .polling, sensor.methodReason)
        (report.location, report.mounting, report.problems) = (
            sensor.location, sensor.mounting, sensor.problems
        )
        if let kernel = sensor.kernelMatrix, let used = sensor.mounting?.matrix,
            (kernel.x, kernel.y) != (used.x, used.y)
        {
            report.mounting?.overriddenMatrix = kernel
        }
        return report
    }
}

extension Sensor {
    /// Applies the settings that hold for every sensor of its kind.
    mutating func apply(_ settings: Settings) {
        if kind == .accelerometer { sensitivity = settings.sensitivity }
        guard standing.rank != .requested else { return }
        if kind == .light { smoothing = settings.lightSmoothing }
        if kind == .proximity, methods != [.events] { threshold = settings.proximityThreshold ?? threshold }
        if settings[kind].forcesPolling, methods.contains(.polling) {
            (methods, methodReason) = ([.polling], "the configuration forces polling")
        }
    }

    /// Applies the configured matrix and tilt sign, which describe one chip only.
    mutating func applyMounting(from settings: Settings) {
        guard var new = mounting else { return }
        if let matrix = settings.mountMatrix { (new.matrix, new.matrixOrigin) = (matrix, .configuration) }
        if let sign = settings.tiltSign { (new.tiltSign, new.tiltSignOrigin) = (sign, .configuration) }
        new.matrix = new.matrix.withDerivedThirdRow(sign: new.tiltSign)
        mounting = new
    }
}
