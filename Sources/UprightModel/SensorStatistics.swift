import Glibc
import OrientationCore

/// How reading one sensor has gone, over all its claims.
package struct SensorStatistics: Sendable {
    /// The way that is in use, and why.
    package var method: (method: SensorReport.Method, reason: String)?

    /// The changes of the other axes during which an axis must stay exactly the same to count as frozen.
    private static let frozenAxisChanges: Int = 12
    /// A degree, as a share of gravity. A hand wobbles by more, and noise is less.
    private static let wobble: Double = 0.02

    /// For each axis, the value when it last changed, and how the others have moved since.
    private var axes: [(anchor: Vector, changes: Int, hasTurned: Bool)] = Array(
        repeating: (.zero, 0, false), count: 3)
    /// The chip's last digit: the greatest common divisor of all changes.
    private var step: Double = 0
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
            noteStep(abs(value[axis] - (last?.value ?? value)[axis]), precision: value.length * 1e-6)
            axes[axis] = (value, 0, false)
            return
        }
        let (anchor, wobble) = (axes[axis].anchor, Self.wobble * value.length)
        if (0..<3).allSatisfy({ $0 == axis || old[$0] != value[$0] }) || (value - old).length > wobble {
            axes[axis].changes += 1
        }
        // A coarse chip's need not. There the sign is a size that changes, since an axis is missing from it.
        let moved = step > wobble ? abs(value.length - anchor.length) : (value - anchor).length
        if moved > 0.2 * value.length { axes[axis].hasTurned = true }
    }

    private mutating func noteStep(_ change: Double, precision: Double) {
        var rest = change
        while rest > precision { (step, rest) = (rest, abs(step.remainder(dividingBy: rest))) }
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
        let frozen = zip(["x", "y", "z"], axes).filter {
            $1.hasTurned && $1.changes >= Self.frozenAxisChanges
        }
        report.activity.frozenAxis = frozen.isEmpty ? nil : frozen.map(\.0).joined(separator: " and ")
        report.activity.failedReads = failedReads
        report.activity.lastError = lastError
    }

    private static func roundedToTwoDigits(_ value: Double) -> Double {
        guard value.isNormal, value > 0 else { return 0 }
        let exponent = Int(log10(value).rounded(.down)) - 1
        return Double("\((value / pow(10, Double(exponent))).rounded())e\(exponent)") ?? 0
    }
}
