/// Decides when to compare a buffer's last scan with the raw files, and whether the buffer is dead.
///
/// A still hub is silent, so its raw files are checked soon at first and then rarely. Any other chip should
/// stream, so its raw files are checked at every read while it does not. One missed change is tolerated: the
/// kernel can drop a scan during a raw read.
struct BufferWatchdog: Sendable {
    //             raw files changed,               again on a hub, or
    //             no recent scan                   no scan in 3 s
    //   trusted ───────────────────► missedChange ──────────────────► give up ◄── raw files busy,
    //    ▲  │  ◄─────── a scan ────────┘  ▲                              ▲         no recent scan
    //    │  │ raw files changed,          │ scans stopped, or a hub's    │
    //    │  │ scans did not               │ echo brought the change      │
    //    │  └────────────────────────► repeatsScan ── again, with scans ─┘
    //    └── a new scan, or the change is gone ──┘
    private enum State: Equatable { case trusted, missedChange(at: Instant), repeatsScan }

    /// What reading the raw files showed.
    enum Finding {
        case agrees, changed, busy, failed, timedOut
        /// Files that used to answer have just stopped, so they are to be asked again soon.
        case lost
    }

    enum Action: Equatable {
        case useRawValue
        case giveUp(because: String)
    }

    /// One comparison with the raw files.
    private struct Check {
        var end: Instant = .distantPast
        var reads: Int = 0
        var scansSince: Int = 0
    }

    /// Any chip that streams sends a scan within this time.
    private static let streamTimeout: Duration = .milliseconds(1500)
    /// After a sleep that nobody announced, a sound buffer seems long silent. It sends a scan within this time.
    private static let wakingTime: Duration = .milliseconds(200)
    private static let checkIntervals: ClosedRange<Duration> = .seconds(1)...(.seconds(6))
    /// How long to wait for a scan after the raw files changed. A held device trembles enough to send one.
    private static let scanTimeout: Duration = .seconds(3)
    private static let longestBackoff: Duration = .seconds(3600)

    private let reportsOnlyChanges: Bool
    private let echoesRawReads: Bool
    private var state: State = .trusted
    private var scheduledCheck: Instant = .distantPast
    private var firstCheckTime: Instant = .never
    private var lastScanTime: Instant = .distantPast
    /// The first check since the last scan at which the chip should have been streaming.
    private var firstSilentCheck: Instant = .never
    private var lastCheck: Check = Check()
    private var interval: Duration = checkIntervals.lowerBound
    /// The least time between checks after raw reads that hung, during which the buffer had to wait.
    private var checkBackoff: Duration = .zero

    init(quirks: Quirks) {
        reportsOnlyChanges = quirks.contains(.reportsOnlyChanges)
        echoesRawReads = quirks.contains(.echoesRawReads)
    }

    var hasStarted: Bool { firstCheckTime != .never }

    var nextCheck: Instant {
        let streamEnd = max(lastScanTime + Self.streamTimeout, lastCheck.end + checkBackoff)
        return reportsOnlyChanges ? scheduledCheck : min(scheduledCheck, streamEnd)
    }

    mutating func noteScans(_ count: Int, isChange: Bool, at time: Instant) {
        lastCheck.scansSince += count
        // An echo does not show that the buffer works.
        guard !echoesRawReads || time - lastCheck.end > RawWitness.echoWindow else { return }
        lastScanTime = time
        firstSilentCheck = .never
        if isChange || state != .repeatsScan { state = .trusted }
        guard isChange, hasStarted else { return }
        interval = Self.checkIntervals.lowerBound
        scheduledCheck = max(time + interval, lastCheck.end + checkBackoff)
    }

    /// Takes the outcome of a check, which made that many raw reads between `start` and `end`.
    mutating func handle(_ finding: Finding, reads: Int, from start: Instant, to end: Instant) -> Action? {
        if case .missedChange = state, lastCheck.scansSince > 0, !hasOnlyEchoed { state = .trusted }
        let action = hasStarted ? transition(on: finding, at: start) : nil
        let isTrusted = state == .trusted && hasStarted && finding != .lost
        interval =
            isTrusted ? min(interval * 2, Self.checkIntervals.upperBound) : Self.checkIntervals.lowerBound
        let longerBackoff = min(max(checkBackoff * 8, Self.checkIntervals.upperBound), Self.longestBackoff)
        checkBackoff = finding == .timedOut ? longerBackoff : .zero
        lastCheck = Check(end: end, reads: reads)
        firstCheckTime = min(firstCheckTime, end)
        scheduledCheck = end + max(interval, checkBackoff)
        return action
    }

    /// Whether the scans since the last check are one for each of its raw reads.
    private var hasOnlyEchoed: Bool { lastCheck.reads > 0 && lastCheck.scansSince == lastCheck.reads }

    private mutating func transition(on finding: Finding, at time: Instant) -> Action? {
        let isStreaming = time - lastScanTime < Self.streamTimeout
        switch (state, finding) {
        case (.missedChange(let since), _)
        where reportsOnlyChanges && finding == .changed || time - since >= Self.scanTimeout:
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
            firstSilentCheck = min(firstSilentCheck, time)
            let isSure = time - firstSilentCheck >= Self.wakingTime
            return isSure ? .giveUp(because: "its buffer has fallen silent") : nil
        case (.repeatsScan, .agrees):
            state = echoesRawReads && hasOnlyEchoed ? .missedChange(at: lastCheck.end) : .trusted
            return nil
        case (_, .agrees), (_, .busy), (_, .failed), (_, .timedOut), (_, .lost):
            return nil
        }
    }
}
