/// Decides when to compare a buffer's last scan with the raw files, and whether the buffer is dead.
///
/// A still hub is silent, so its raw files are checked soon at first and then rarely. Any other chip should
/// stream, so its raw files are checked at every read while it does not. One missed change is tolerated: the
/// kernel can drop a scan during a raw read.
struct BufferWatchdog {
    //             raw files changed,               again on a hub, or
    //             no recent scan                   no scan in 3 s
    //   trusted ───────────────────► missedChange ──────────────────► give up ◄── raw files busy,
    //    ▲  │  ◄─────── a scan ────────┘  ▲                              ▲         no recent scan
    //    │  │ raw files changed,          │ scans stopped, or a hub's    │
    //    │  │ scans did not               │ echo brought the change      │
    //    │  └────────────────────────► repeatsScan ── again, with scans ─┘
    //    └── a new scan, or the change is gone ──┘
    private enum State: Equatable { case trusted, missedChange(at: Double), repeatsScan }

    /// What reading the raw files showed.
    enum Finding { case agrees, changed, busy, failed, timedOut }

    enum Action: Equatable {
        case useRawValue
        case giveUp(because: String)
    }

    /// Any chip that streams sends a scan within this time.
    private static let streamTimeout: Double = 1.5
    /// Seconds between checks.
    private static let checkIntervals: ClosedRange<Double> = 1...6
    /// How long to wait for a scan after the raw files changed. A held device trembles enough to send one.
    private static let scanTimeout: Double = 3
    /// A hub's answer to a raw read also comes through the buffer, within this time, and does not show that the buffer works.
    private static let rawReadEchoWindow: Double = 0.25

    private let isOnHub: Bool
    private var scheduledCheck: Double = -.infinity
    private var firstCheckTime: Double = .infinity
    private var state: State = .trusted
    private var lastScanTime: Double = -.infinity
    private var lastCheck: (time: Double, reads: Int, scansSince: Int) = (-.infinity, 0, 0)
    private var interval: Double = checkIntervals.lowerBound
    /// The least time between checks after raw reads that hung, during which the buffer had to wait.
    private var checkBackoff: Double = 0

    init(isOnHub: Bool) {
        self.isOnHub = isOnHub
    }

    var hasStarted: Bool { scheduledCheck.isFinite }

    var nextCheck: Double {
        let streamEnd = max(lastScanTime + Self.streamTimeout, lastCheck.time + checkBackoff)
        return isOnHub ? scheduledCheck : min(scheduledCheck, streamEnd)
    }

    mutating func noteScans(_ count: Int, isChange: Bool, at time: Double) {
        lastCheck.scansSince += count
        guard !isOnHub || time - lastCheck.time > Self.rawReadEchoWindow else { return }
        lastScanTime = time
        if isChange || state != .repeatsScan { state = .trusted }
        guard isChange, hasStarted else { return }
        interval = Self.checkIntervals.lowerBound
        scheduledCheck = max(time + interval, lastCheck.time + checkBackoff)
    }

    /// Takes the outcome of a check, which made that many raw reads between `start` and `end`.
    mutating func handle(_ finding: Finding, reads: Int, from start: Double, to end: Double) -> Action? {
        if case .missedChange = state, lastCheck.scansSince > 0, !hasOnlyEchoed { state = .trusted }
        let action = hasStarted ? transition(on: finding, at: start) : nil
        let isTrusted = state == .trusted && hasStarted
        interval =
            isTrusted ? min(interval * 2, Self.checkIntervals.upperBound) : Self.checkIntervals.lowerBound
        checkBackoff =
            finding == .timedOut ? min(max(checkBackoff * 8, Self.checkIntervals.upperBound), 3600) : 0
        lastCheck = (end, reads, 0)
        firstCheckTime = min(firstCheckTime, end)
        scheduledCheck = end + max(interval, checkBackoff)
        return action
    }

    /// Whether the scans since the last check are one for each of its raw reads.
    private var hasOnlyEchoed: Bool { lastCheck.reads > 0 && lastCheck.scansSince == lastCheck.reads }

    private mutating func transition(on finding: Finding, at time: Double) -> Action? {
        let isStreaming = time - lastScanTime < Self.streamTimeout
        switch (state, finding) {
        case (.missedChange(let since), _)
        where isOnHub && finding == .changed || time - since >= Self.scanTimeout:
            return .giveUp(because: "its buffer is silent while its raw files change")
        case (.missedChange, .changed):
            return .useRawValue
        case (.repeatsScan, .changed) where isStreaming:
            return .giveUp(because: "its buffer repeats one scan while its raw files change")
        case (_, .changed):
            // While scans come, the change may be in the very next one.
            state = isStreaming ? .repeatsScan : .missedChange(at: time)
            return isStreaming ? nil : .useRawValue
        case (_, .busy) where !isStreaming && time - firstCheckTime >= Self.streamTimeout:
            // Chips on I2C refuse raw reads while their buffer runs, but they stream.
            return .giveUp(because: "its buffer has fallen silent")
        case (.repeatsScan, .agrees):
            state = isOnHub && hasOnlyEchoed ? .missedChange(at: lastCheck.time) : .trusted
            return nil
        case (_, .agrees), (_, .busy), (_, .failed), (_, .timedOut):
            return nil
        }
    }
}
