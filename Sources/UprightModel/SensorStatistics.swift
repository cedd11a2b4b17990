import Glibc
import OrientationCore

/// How reading one sensor has gone, over all its claims.
package struct SensorStatistics: Sendable {
    /// The way that is in use, and why.
    package var method: (method: SensorReport.Method, reason: String)?

    /// The changes of both other axes during which an axis must stay exactly the same to count as frozen.
    private static let frozenAxisChanges: Int = 12

    /// For each axis, the value when it last changed, and how the others have moved since.
    private var axes: [(anchor: Vector, changes: Int, hasTurned: Bool)] = Array(
        repeating: (.zero, 0, false), count: 3)
    private var last: SensorSample?
    private var changeTime: Double?
    private var failedReads: UInt64 = 0
    private var lastError: String?

    package init() {}

    package mutating func noteSample(_ sample: SensorSample, isFirst: Bool) {
        if isFirst || sample.value != last?.value { changeTime = sample.time }
        for axis in 0..<3 { follow(axis, to: sample.value) }
        last = sample
    }

    /// A working axis changes in its last digit at least, while the device turns by more than ten degrees.
    private mutating func follow(_ axis: Int, to value: Vector) {
        guard let old = last?.value, old[axis] == value[axis] else {
            axes[axis] = (value, 0, false)
            return
        }
        if (0..<3).allSatisfy({ $0 == axis || old[$0] != value[$0] }) { axes[axis].changes += 1 }
        if (value - axes[axis].anchor).length > 0.2 * value.length { axes[axis].hasTurned = true }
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
        let frozen = axes.firstIndex { $0.hasTurned && $0.changes >= Self.frozenAxisChanges }
        report.activity.frozenAxis = frozen.map { ["x", "y", "z"][$0] }
        report.activity.failedReads = failedReads
        report.activity.lastError = lastError
    }

    private static func roundedToTwoDigits(_ value: Double) -> Double {
        guard value.isNormal, value > 0 else { return 0 }
        let exponent = Int(log10(value).rounded(.down)) - 1
        return Double("\((value / pow(10, Double(exponent))).rounded())e\(exponent)") ?? 0
    }
}
