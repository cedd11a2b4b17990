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
        report.usage = usage
        report.usageReason = reason
        report.isTied = isTied
        report.lacksThreshold = sensor.kind == .proximity && sensor.threshold == nil
        report.isHidden = sensor.evidence.isHidden && usage == .ignored
        report.method = sensor.methods.first ?? .polling
        report.methodReason = sensor.methodReason
        report.location = sensor.location
        report.mounting = sensor.mounting
        report.problems = sensor.problems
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
        guard !isRequested else { return }
        if kind == .light { smoothing = settings.lightSmoothing }
        if kind == .proximity, methods != [.events] { threshold = settings.proximityThreshold ?? threshold }
        if settings[kind].forcesPolling, methods.contains(.polling) {
            methods = [.polling]
            methodReason = "the configuration forces polling"
        }
    }

    /// Applies the configured matrix and tilt sign, which describe one chip only.
    mutating func applyMounting(from settings: Settings) {
        guard var new = mounting else { return }
        if let matrix = settings.mountMatrix {
            new.matrix = matrix
            new.matrixOrigin = .configuration
        }
        if let sign = settings.tiltSign {
            new.tiltSign = sign
            new.tiltSignOrigin = .configuration
        }
        new.matrix = new.matrix.withDerivedThirdRow(sign: new.tiltSign)
        mounting = new
    }
}
