import OrientationCore
import UprightLinux

/// How reading one sensor has gone, over all its claims. Its workers write here, and diagnostics read.
package final class SensorHealth: Sendable {
    /// A fault that keeps coming back is logged again after this many seconds.
    private static let reminder: Double = 3600
    /// Different faults that are logged in that time. A sensor that gives noise has no end of them.
    private static let warningLimit: Int = 4

    private struct State {
        var method: (method: SensorReport.Method, reason: String)?
        var sampleTime: Double?
        var changeTime: Double?
        var gravity: Double?
        var failedReads: UInt64 = 0
        var lastError: String?
        var warnings: Set<String> = []
        var warningsSince: Double = -.infinity
    }

    private let title: String
    private let state: Locked<State> = Locked(State())

    package init(of sensor: Sensor) {
        title = sensor.title
    }

    /// Adds what is known here to the sensor's report.
    package func fill(_ report: inout SensorReport, isRunning: Bool) {
        let (state, now) = (state.withLock { $0 }, Uptime.now)
        if isRunning, let method = state.method { (report.method, report.methodReason) = method }
        report.activity.isRunning = isRunning
        report.activity.sampleAge = state.sampleTime.map { (now - $0).rounded(.down) }
        report.activity.unchangedFor = isRunning ? state.changeTime.map { (now - $0).rounded(.down) } : nil
        report.activity.gravity = state.gravity.map(Self.roundedToTwoDigits)
        report.activity.failedReads = state.failedReads
        report.activity.lastError = state.lastError
    }

    var gravity: Double? { state.withLock { $0.gravity } }

    func noteSample(at time: Double, isChange: Bool, gravity: Double?) {
        state.withLock { state in
            state.sampleTime = time
            if isChange { state.changeTime = time }
            state.gravity = gravity
        }
    }

    /// Counts a failed read, and logs it if it is news: one of a series is enough.
    func noteFailure(_ failure: ReadFailure, isNews: Bool) {
        state.withLock { state in
            state.failedReads += 1
            state.lastError = failure.description
        }
        if isNews { warn("\(failure). Skipping its samples until it recovers.") }
    }

    func noteMethod(_ method: SensorReport.Method, because reason: String) {
        let previous = state.withLock { state in
            defer { state.method = (method, reason) }
            return state.method?.method
        }
        if previous != method { Log.debug("\(title): reading by \(method.rawValue): \(reason).") }
    }

    /// Logs a fault, unless it has been logged lately.
    func warn(_ message: String) {
        let isNews = state.withLock { state in
            if Uptime.now - state.warningsSince > Self.reminder {
                (state.warnings, state.warningsSince) = ([], Uptime.now)
            }
            return state.warnings.count < Self.warningLimit && state.warnings.insert(message).inserted
        }
        if isNews { Log.warning("\(title): \(message)") } else { Log.debug("\(title): \(message)") }
    }

    private static func roundedToTwoDigits(_ value: Double) -> Double {
        guard value.isNormal, value > 0 else { return 0 }
        var factor = 1.0
        while value * factor < 10 { factor *= 10 }
        var divisor = 1.0
        while value / divisor >= 100 { divisor *= 10 }
        return (value * factor / divisor).rounded() * divisor / factor
    }
}
