import Glibc
import OrientationCore

/// Weighs what the raw files of a buffered sensor say against what its buffer does.
struct RawWitness: Sendable {
    enum Testimony {
        /// There is no scan to compare it with.
        case alone
        case agrees
        /// It differs from the scan, and has changed since it was last believed.
        case moved
        /// It differs from the scan, and has not changed by a digit. The files may be stale.
        case unmoved
        /// It has the size of gravity, and the scan has not.
        case outweighs
        /// It is what a sleeping chip gives, is known to be stale, or is of the wrong size.
        case implausible
    }

    /// An answer that told nothing new, and may come back through the buffer.
    private struct Echo {
        let value: Vector
        let deadline: Instant
        /// One scan comes for each raw read. A further one with the same value is the sensor's own.
        var scansLeft: Int
    }

    /// A hub's answer to a raw read comes through the buffer within this time.
    static let echoWindow: Duration = .milliseconds(250)
    /// Two readings whose sizes differ by more than this factor are not both gravity.
    private static let widestRatio: Double = 2.5
    /// So many scans in a row, each refuted by calm raw files, are nonsense and not shaking.
    private static let refutationsNeeded: Int = 8

    /// False from a read that failed or made no sense, until one that does not.
    var answers: Bool = true

    private let kind: SensorKind
    /// What the files said when they were last believed.
    private var baseline: Vector?
    /// The one channel of `baseline` that is up to date, if not all are.
    private var baselineChannel: Int?
    /// The last plausible value of all channels.
    private var lastValue: Vector?
    private var echo: Echo?
    private var refutations: Int = 0
    private var hasChangedWhileRefuting: Bool = false

    init(kind: SensorKind) {
        self.kind = kind
    }

    /// Compares one channel with a whole value.
    ///
    /// - Parameter remember: Whether the channel is to be believed, if the two agree.
    mutating func agrees(_ probed: Double, on channel: Int, with value: Vector, remember: Bool = true) -> Bool
    {
        var seen = value
        seen[channel] = probed
        guard !differs(seen, from: value) else { return false }
        if remember {
            answers = true
            baseline = seen
            baselineChannel = channel
        }
        return true
    }

    /// - Parameter reads: The raw reads that it took to get the value.
    mutating func hear(
        _ value: Vector, reads: Int, beside scan: Vector?, at now: Instant, health: inout Health
    )
        -> Testimony
    {
        guard kind.admits(value), !outweighs(value, scan) else { return .implausible }
        let hasMoved = baseline.map { old in baselineChannel.map { old[$0] != value[$0] } ?? (old != value) }
        let isStale = health.rawFiles == .stale(value)
        echo =
            hasMoved == true && !isStale
            ? nil : Echo(value: value, deadline: now + Self.echoWindow, scansLeft: reads)
        guard !isStale else { return .implausible }
        if case .stale = health.rawFiles { health.rawFiles = .untested }
        answers = true
        lastValue = value
        guard let scan else { return .alone }
        guard differs(value, from: scan) else { return .agrees }
        if outweighs(scan, value) { return .outweighs }
        return hasMoved == true ? .moved : .unmoved
    }

    mutating func believe(_ value: Vector) {
        baseline = value
        baselineChannel = nil
    }

    /// Counts a scan that this value speaks against, and returns whether the buffer has been shown to give nonsense.
    mutating func refuteScan(with value: Vector) -> Bool {
        let isCalm = baseline.map(value.isJump) == false
        refutations = isCalm ? refutations + 1 : 0
        hasChangedWhileRefuting = hasChangedWhileRefuting || value != baseline
        return refutations >= Self.refutationsNeeded && hasChangedWhileRefuting
    }

    /// Returns whether a scan is an echo, and counts it.
    mutating func takeEcho(_ scan: Vector, at now: Instant) -> Bool {
        guard let echo, echo.value == scan, now <= echo.deadline, echo.scansLeft > 0 else { return false }
        self.echo?.scansLeft -= 1
        return true
    }

    /// Whether the size of the last raw value speaks against that of a scan.
    func outweighs(_ scan: Vector) -> Bool { outweighs(scan, lastValue) }

    /// Whether the device has turned a long way since the files were read, if this scan is true.
    func isFar(from scan: Vector) -> Bool { answers && lastValue.map(scan.isJump) == true }

    /// Whether a first scan has the size that most drivers give to gravity.
    func isUsual(_ scan: Vector) -> Bool {
        kind != .accelerometer || Self.oddness(of: scan) < log(Self.widestRatio)
    }

    /// A turn takes gravity off x or y, and lifting takes it off z.
    func likeliestToChange(in value: Vector) -> Int {
        let inPlane = abs(value.x) >= abs(value.y) ? 0 : 1
        return abs(value[inPlane]) >= 0.25 * value.length ? inPlane : 2
    }

    /// Whether two values are further apart than noise, or a hub's hysteresis, could make them.
    private func differs(_ one: Vector, from other: Vector) -> Bool {
        (one - other).length > 0.05 * other.length + (kind == .accelerometer ? 0 : 1)
    }

    /// Whether the two cannot both be gravity, and the second is more like it.
    private func outweighs(_ suspect: Vector, _ witness: Vector?) -> Bool {
        guard kind == .accelerometer, let witness else { return false }
        return abs(log(suspect.length / witness.length)) > log(Self.widestRatio)
            && Self.oddness(of: witness) < Self.oddness(of: suspect)
    }

    private static func oddness(of value: Vector) -> Double { abs(log(value.length / HingeMounting.gravity)) }
}

extension SensorKind {
    package var channelCount: Int { self == .accelerometer ? 3 : 1 }

    /// False for the zeros of a sleeping accelerometer.
    func admits(_ value: Vector) -> Bool { self != .accelerometer || value != .zero }
}
