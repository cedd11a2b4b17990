import OrientationCore

/// Watches an accelerometer's scans for those that need a second witness: a lone jump, a backlog, or nonsense.
struct ScanScreen: Sendable {
    /// The period of the slowest chip, 1 Hz, and `jitter`.
    static let longestPeriod: Duration = .milliseconds(1250)
    private static let jitter: Duration = .milliseconds(250)
    /// A hub that has sent no gradual scan for this long is not streaming.
    private static let streamMemory: Duration = .seconds(3)
    /// How long old scans can go on arriving after a stall, from a sender that was held up too.
    private static let settlingTime: Duration = .milliseconds(250)
    /// The weight of one scan in `erraticShare`. Four jumps in a row are more than a turn or a stray makes.
    private static let scanWeight: Double = 0.25
    /// The shares at which scans are trusted again, and at which they are erratic.
    private static let erraticLimits: (low: Double, high: Double) = (0.3, 0.6)

    /// While the last value rests on one scan: when to stop waiting for a second.
    private(set) var confirmationDeadline: Instant?
    /// Whether most of the recent scans were jumps, or of the wrong size.
    private(set) var isErratic: Bool = false
    private(set) var lastScan: Vector?
    /// Whether the last two scans differ, but by no more than a hand or noise explains.
    private(set) var isSteady: Bool = false

    private let reportsOnlyChanges: Bool
    private var lastScanTime: Instant = .distantPast
    private var lastGradualScan: Instant = .distantPast
    private var settlingEnd: Instant = .distantPast
    private var erraticShare: Double = 0

    init(reportsOnlyChanges: Bool) {
        self.reportsOnlyChanges = reportsOnlyChanges
    }

    /// Whether scans that arrive now may be old.
    func isSettling(at now: Instant) -> Bool { now < settlingEnd }

    /// - Parameters:
    ///   - believed: What the sensor was believed to read until now.
    ///   - isOdd: Whether the scan has a size that the raw files speak against.
    mutating func add(_ scan: Vector, after believed: Vector?, isOdd: Bool, at now: Instant) {
        let leavesLastScan = lastScan.map(scan.isJump) ?? false
        // Two scans bear each other out, even where stale raw files have spoken against the first.
        let followsLastScan = lastScan != nil && !leavesLastScan && now - lastScanTime < Self.longestPeriod
        let isJump = believed.map(scan.isJump) == true && !followsLastScan
        if believed != nil, !isJump { lastGradualScan = now }
        isSteady = followsLastScan && scan != lastScan
        lastScan = scan
        lastScanTime = now

        erraticShare += ((leavesLastScan || isOdd ? 1 : 0) - erraticShare) * Self.scanWeight
        isErratic = erraticShare > (isErratic ? Self.erraticLimits.low : Self.erraticLimits.high)
        if isSettling(at: now) {
            confirmationDeadline = settlingEnd + (reportsOnlyChanges ? Self.jitter : Self.longestPeriod)
        } else {
            confirmationDeadline = isJump ? now + waitForSecondScan(at: now) : nil
        }
    }

    mutating func noteStall(at now: Instant) { settlingEnd = now + Self.settlingTime }

    mutating func forgetJump() { confirmationDeadline = nil }

    mutating func trust() {
        erraticShare = 0
        isErratic = false
    }

    mutating func distrust() {
        erraticShare = 1
        isErratic = true
    }

    private func waitForSecondScan(at now: Instant) -> Duration {
        guard reportsOnlyChanges else { return Self.longestPeriod }
        // A hub that has sent gradual scans may be streaming, with a period of at most the time since the last.
        let pause = now - lastGradualScan
        return pause > Self.streamMemory ? .zero : min(pause + Self.jitter, Self.longestPeriod)
    }
}

extension Vector {
    /// Whether it is further from the last reading than a turn at an ordinary speed takes it: half of gravity.
    func isJump(from last: Vector) -> Bool { (self - last).length > 0.5 * last.length }
}
