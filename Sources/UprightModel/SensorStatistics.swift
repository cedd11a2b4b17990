import Glibc
import OrientationCore

/// How reading one sensor has gone, over all its claims.
package struct SensorStatistics: Sendable {
    /// The way that is in use, and why.
    package var method: (method: SensorReport.Method, reason: String)?

    private var last: SensorSample?
    private var changeTime: Double?
    private var failedReads: UInt64 = 0
    private var lastError: String?

    package init() {}

    package mutating func noteSample(_ sample: SensorSample, isFirst: Bool) {
        if isFirst || sample.value != last?.value { changeTime = sample.time }
        last = sample
    }

    package mutating func noteFailure(_ description: String) {
        failedReads += 1
        lastError = description
    }

    /// Adds the figures to a report, coarsely, because anyone may see them.
    package func fill(_ report: inout SensorReport, gravity: Double?, at now: Double) {
        let isRunning = report.activity.isRunning
        if isRunning, let method { (report.method, report.methodReason) = method }
        report.activity.sampleAge = last.map { (now - $0.time).rounded(.down) }
        report.activity.unchangedFor = isRunning ? changeTime.map { (now - $0).rounded(.down) } : nil
        report.activity.gravity = gravity.map(Self.roundedToTwoDigits)
        report.activity.failedReads = failedReads
        report.activity.lastError = lastError
    }

    private static func roundedToTwoDigits(_ value: Double) -> Double {
        guard value.isNormal, value > 0 else { return 0 }
        let exponent = Int(log10(value).rounded(.down)) - 1
        return Double("\((value / pow(10, Double(exponent))).rounded())e\(exponent)") ?? 0
    }
}
