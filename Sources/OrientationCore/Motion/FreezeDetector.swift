import Glibc

/// Finds out that an accelerometer, or one of its axes, has stopped measuring.
///
/// A noisy chip never gives the same value for long, so one that does is frozen. A quiet chip may, and nothing
/// can be said of it alone. An axis is frozen if it keeps its value while the others show that it cannot have.
///
///                 many zigzags, and no repeat
///     unknown ──────────────────────────────────► noisy ◄── the same, for long and at rest ── quiet
///        └────────── a repeat that ends in a flicker of the last digit, from either ────────────▲
package struct FreezeDetector: Sendable {
    /// What must outlive the daemon.
    package struct Findings: Equatable, Sendable {
        package enum Noise: String, Sendable { case unknown, noisy, quiet }

        package var noise: Noise = .unknown
        /// For each axis, the value at which it is frozen. It counts as frozen until it gives another.
        package var frozenAt: [Double?] = [nil, nil, nil]

        package init() {}

        package var isFrozen: Bool { frozenAt.contains { $0 != nil } }

        /// Such as "x" or "x and z". Nil if none is frozen, or all are.
        package var frozenAxes: String? {
            let names = zip(["x", "y", "z"], frozenAt).filter { $1 != nil }.map(\.0)
            return (1...2).contains(names.count) ? names.joined(separator: " and ") : nil
        }
    }

    private struct Axis {
        /// The reading when this axis last changed.
        var anchor: Vector = .zero
        /// The changes of the other axes since then.
        var otherChanges: Int = 0
        /// Whether the other axes have since shown a movement that this one must have had a part in.
        var hasMissedMovement: Bool = false
        /// The radians by which the device has since turned gradually about this axis, one way less the other.
        var spin: Double = 0
        var lastChange: Double = 0
        /// Small changes in a row, each against the one before.
        var reversals: Int = 0
        var zigzags: Int = 0
    }

    // Times are seconds, and changes are shares of gravity.

    /// A chip that measures five times a second has a new value within this time.
    private static let repeatTime: Double = 0.22
    /// The samples in a row that must be alike, for at least the period of the slowest chip.
    private static let frozenRepeats: Int = 3
    /// A degree. A hand wobbles by more, and noise is less.
    private static let wobble: Double = 0.02
    /// Zigzags that show noise: a few seconds' worth, or many more on a chip that has been seen to rest.
    private static let zigzagsOfNoise: (first: Int, again: Int) = (6, 30)
    /// Twelve degrees.
    private static let turn: Double = 0.2
    /// The changes of the other axes that make an axis suspect, and frozen, once it has missed a movement.
    private static let missedChanges: (suspect: Int, frozen: Int) = (4, 12)
    /// The same for an axis that used to be noisy, without any movement.
    private static let quietChanges: Int = 32

    package private(set) var findings: Findings
    /// Whether the last sample may be a frozen chip's. This comes sooner than a finding, and passes again.
    package private(set) var isSuspect: Bool

    private let hidesNoise: Bool
    private var axes: [Axis] = Array(repeating: Axis(), count: 3)
    private var last: Vector?
    private var changeTime: Double = 0
    private var repeats: Int = 0
    /// For how long the present value has been seen.
    private var heldFor: Double = 0
    /// For how long an earlier value was seen, on a chip that is slow and not frozen.
    private var period: Double = 0
    /// The smallest change on an axis, which is its last digit.
    private var step: Double = .infinity
    /// Since the last repeat.
    private var zigzags: Int = 0

    /// - Parameter hidesNoise: Whether the device filters its readings, as a hub does.
    package init(knowing findings: Findings = Findings(), hidesNoise: Bool = false) {
        self.findings = findings
        self.hidesNoise = hidesNoise
        isSuspect = findings.isFrozen
    }

    /// Takes a sample that the chip has given, and not one that was repeated for it.
    package mutating func add(_ sample: Sample) {
        let value = sample.acceleration
        if value == last {
            noteRepeat(of: value, at: sample.time)
        } else {
            noteChange(to: value, at: sample.time)
        }
        let isRepeating = findings.noise == .noisy && heldFor >= max(Self.repeatTime, period * 1.2)
        let lacksAxis = axes.contains {
            $0.hasMissedMovement && $0.otherChanges >= Self.missedChanges.suspect
        }
        isSuspect = findings.isFrozen || isRepeating || findings.noise == .noisy && lacksAxis
    }

    private mutating func noteRepeat(of value: Vector, at time: Double) {
        repeats += 1
        heldFor = time - changeTime
        if heldFor >= Self.repeatTime { zigzags = 0 }
        if findings.noise == .noisy, repeats >= Self.frozenRepeats, heldFor >= Tuning.longestPeriod {
            findings.frozenAt = [value.x, value.y, value.z]
        }
    }

    private mutating func noteChange(to value: Vector, at time: Double) {
        for axis in 0..<3 where findings.frozenAt[axis] ?? value[axis] != value[axis] {
            findings.frozenAt[axis] = nil
        }
        if let last {
            if heldFor >= Self.repeatTime { endRepeats(by: value - last) }
            for axis in 0..<3 { follow(axis, from: last, to: value) }
            learnNoise(from: value - last, gravity: value.length)
        } else {
            for axis in 0..<3 { axes[axis].anchor = value }
        }
        last = value
        changeTime = time
        repeats = 0
        heldFor = 0
    }

    private mutating func endRepeats(by change: Vector) {
        guard step.isFinite, (0..<3).allSatisfy({ abs(change[$0]) < 1.5 * step }) else {
            if heldFor < Tuning.longestPeriod { period = heldFor }
            return
        }
        findings = Findings()
        findings.noise = .quiet
    }

    private mutating func follow(_ index: Int, from old: Vector, to new: Vector) {
        var axis = axes[index]
        defer { axes[index] = axis }
        let change = new[index] - old[index]
        let gravity = new.length
        guard change == 0 else {
            step = min(step, abs(change))
            let isReversal = change * axis.lastChange < 0 && abs(change) < Self.wobble * gravity
            axis.reversals = isReversal ? axis.reversals + 1 : 0
            if axis.reversals >= 2 {
                axis.zigzags += 1
                zigzags += 1
            }
            axis.anchor = new
            axis.lastChange = change
            axis.otherChanges = 0
            axis.spin = 0
            axis.hasMissedMovement = false
            return
        }
        axis.otherChanges += 1
        // Without noise, a working axis can keep its value through a turn about itself. But then the vector
        // keeps its length, and with a stuck axis it does not. A coarse chip's length is itself coarse.
        let stretch = abs(gravity - axis.anchor.length) * (step > Self.wobble * gravity ? 1 : 2)
        let moved = findings.noise == .noisy ? max((new - axis.anchor).length, stretch) : stretch
        // Only a hinge turns exactly about an axis, and no hinge goes all the way round.
        let spin = atan2(old.cross(new)[index], old.dot(new) - new[index] * new[index])
        axis.spin = abs(spin) < .pi / 3 ? axis.spin + spin : 0
        if moved > Self.turn * gravity || abs(axis.spin) > 2 * .pi + Self.turn {
            axis.hasMissedMovement = true
        }
        let wasNoisy = findings.noise == .noisy && axis.zigzags >= Self.zigzagsOfNoise.first
        let limit = axis.hasMissedMovement ? Self.missedChanges.frozen : wasNoisy ? Self.quietChanges : .max
        if axis.otherChanges >= limit { findings.frozenAt[index] = new[index] }
    }

    private mutating func learnNoise(from change: Vector, gravity: Double) {
        // A hand's tremor on a quiet chip looks like noise.
        if findings.noise == .quiet, change.length > Self.wobble * gravity { zigzags = 0 }
        let needed = findings.noise == .quiet ? Self.zigzagsOfNoise.again : Self.zigzagsOfNoise.first
        if !hidesNoise, step < Tuning.quietStep * gravity, zigzags >= needed { findings.noise = .noisy }
    }
}
