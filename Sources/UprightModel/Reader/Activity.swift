import Glibc
import OrientationCore

/// The figures of a sensor's reading, over all its claims. Only diagnostics look at them.
package struct Activity: Sendable {
    /// The way that is in use, and why.
    var method: (method: SensorReport.Method, reason: String)?
    /// The size of gravity that an accelerometer has shown.
    var gravity: Double?
    private var last: SensorSample?
    private var changeTime: Instant?
    package private(set) var failedReads: UInt64 = 0
    private var lastError: String?

    package init() {}

    mutating func note(_ sample: SensorSample, isFirstOfClaim: Bool) {
        if isFirstOfClaim || sample.value != last?.value { changeTime = sample.time }
        last = sample
    }

    mutating func note(_ failure: ReadFailure) {
        failedReads += 1
        lastError = failure.description
    }

    /// Adds the figures to a report, coarsely, because anyone may see them.
    package func fill(_ report: inout SensorReport, at now: Instant) {
        func age(of time: Instant) -> Double { max(now - time, .zero).seconds.rounded(.down) }
        if report.activity.isRunning {
            report.method = method?.method ?? report.method
            report.methodReason = method?.reason ?? report.methodReason
            report.activity.unchangedFor = changeTime.map(age)
        }
        report.activity.sampleAge = last.map { age(of: $0.time) }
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
