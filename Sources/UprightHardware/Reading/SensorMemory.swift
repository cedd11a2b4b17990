import UprightLinux
import UprightModel

/// What is kept about one sensor from claim to claim. Its device's thread writes, and diagnostics read.
final class SensorMemory: Sendable {
    struct Learned {
        /// See `Estimator.learnedScale`.
        var scale: Double?
        /// Why its buffer was given up.
        var deadBuffer: String?
        /// Whether its buffer has sent a run of scans.
        var hasStreamed: Bool = false
        /// Whether it has shown itself to be two light sensors.
        var isPair: Bool = false
    }

    let learned: Locked<Learned> = Locked(Learned())
    let statistics: Locked<SensorStatistics> = Locked(SensorStatistics())
    let log: FaultLog

    init(of sensor: Sensor) {
        log = FaultLog(title: sensor.title)
    }
}

/// Logs each of a sensor's faults once in a while, however often it happens.
struct FaultLog: Sendable {
    /// Seconds after which a fault that keeps coming back is logged again.
    private static let repeatInterval: Double = 3600
    /// Different faults that are logged in that time. A sensor that gives noise has no end of them.
    private static let limit: Int = 4

    let title: String
    private let logged: Locked<(messages: Set<String>, since: Double)> = Locked(([], -.infinity))

    func warn(_ message: String) {
        let isNew = logged.withLock { logged in
            if Uptime.now - logged.since > Self.repeatInterval { logged = ([], Uptime.now) }
            return logged.messages.count < Self.limit && logged.messages.insert(message).inserted
        }
        if isNew { Log.warning("\(title): \(message)") } else { Log.debug("\(title): \(message)") }
    }
}
