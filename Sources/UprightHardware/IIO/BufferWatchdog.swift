import UprightLinux

/// Finds out whether a buffer that has nothing new to say is dead.
///
/// Silence proves nothing, because a still hub is silent. So the last scan is held against the raw files,
/// soon at first and then rarely. If they have moved without it, their value is used and the buffer is on
/// probation: its scan may be on the way, or the kernel may have dropped it during a raw read.
struct BufferWatchdog<Value: Measurement> {
    /// Seconds until the first check. Any chip that streams has spoken by then.
    private static var firstInterval: Double { 1 }
    /// Seconds between checks at most. With the probation, a dead buffer is given up within 10 s.
    private static var longestInterval: Double { 6 }
    /// Seconds for a buffer to speak after it has missed a change. No hand is still for that long.
    private static var probation: Double { 3 }
    /// A scan this soon after a check may be the hub's answer to it, which is no sign of life.
    private static var echo: Double { 0.25 }

    private(set) var hasStarted: Bool = false
    private(set) var nextCheck: Double = -.infinity

    private let raw: (_ channel: Int) throws(ReadFailure) -> Double
    private let health: SensorHealth
    private let clock: () -> Double
    private var lastRaw: Value?
    private var lastScanTime: Double = -.infinity
    private var lastCheckTime: Double = -.infinity
    /// Counted from the start of the last check.
    private var tally: (reads: Int, scans: Int) = (0, 0)
    private var interval: Double = firstInterval
    /// Seconds added after raw reads that hung, during which the buffer had to wait.
    private var penalty: Double = 0
    private var probationEnd: Double?
    private var seemsFrozen: Bool = false

    init(
        raw: @escaping (_ channel: Int) throws(ReadFailure) -> Double, health: SensorHealth,
        clock: @escaping () -> Double = { Uptime.now }
    ) {
        self.raw = raw
        self.health = health
        self.clock = clock
    }

    mutating func noteScans(_ count: Int, isChange: Bool, at time: Double) {
        tally.scans += count
        guard time - lastCheckTime > Self.echo else { return }
        (lastScanTime, probationEnd) = (time, nil)
        guard isChange, hasStarted else { return }
        (interval, seemsFrozen) = (Self.firstInterval, false)
        nextCheck = max(time + interval, lastCheckTime + penalty)
    }

    /// Brings `held` up to date if the buffer has not, and throws if the buffer is dead.
    mutating func check(_ held: inout Value?, at time: Double) throws(ReadFailure) {
        // A HID hub's answer to each raw read comes through the buffer too. Other chips' never do.
        if tally.scans != 0, tally.scans != tally.reads { probationEnd = nil }
        tally = (0, 0)
        if let probationEnd, time >= probationEnd { throw ReadFailure(Self.silence) }

        let isStreaming = time - lastScanTime < Self.firstInterval
        var verdict: String?
        do {
            if hasStarted {
                interval = probationEnd == nil ? min(interval * 2, Self.longestInterval) : Self.firstInterval
                verdict = try examine(&held, isStreaming: isStreaming, at: time)
            } else {
                lastRaw = try readRaw()
                // The kernel gives no first sample.
                held = held ?? lastRaw
            }
            penalty = 0
        } catch  where error.errno == .busy {
            // Chips on I2C refuse raw reads while their buffer runs, but they stream.
            if hasStarted, !isStreaming { verdict = "its buffer has fallen silent" }
        } catch {
            if error.isTimeout { penalty = min(max(penalty * 8, Self.longestInterval), 3600) }
            health.noteFailure(error, isNews: false)
            health.warn("cannot tell whether its buffer still works: \(error).")
        }
        if let verdict { throw ReadFailure(verdict) }
        hasStarted = true
        lastCheckTime = clock()
        nextCheck = lastCheckTime + max(interval, penalty)
    }

    private static var silence: String { "its buffer is silent while its raw files change" }

    /// Returns the evidence of death, if there is any.
    private mutating func examine(_ held: inout Value?, isStreaming: Bool, at time: Double)
        throws(ReadFailure) -> String?
    {
        guard let value = try unreportedValue(beside: held) else { return nil }
        interval = Self.firstInterval
        if isStreaming {
            // The change may be in the very next scan.
            defer { seemsFrozen = true }
            return seemsFrozen ? "its buffer repeats one scan while its raw files change" : nil
        }
        guard probationEnd == nil else { return Self.silence }
        (held, lastRaw, probationEnd) = (value, value, time + Self.probation)
        return nil
    }

    /// What the raw files say, if they have moved and the buffer has not.
    private mutating func unreportedValue(beside held: Value?) throws(ReadFailure) -> Value? {
        guard let held else { return try readRaw() }
        // Each raw read of a hub costs wake-ups, so the rest are read only if this one has moved.
        let witness = held.witnessChannel
        var seen = held
        seen[witness] = try read(channel: witness)
        guard seen.differs(from: held) else {
            lastRaw?[witness] = seen[witness]
            seemsFrozen = false
            return nil
        }
        // Raw files that are frozen disagree with a healthy buffer too.
        guard let value = try readRaw(), value.differs(from: held), lastRaw.map(value.differs) ?? true else {
            return nil
        }
        return value
    }

    private mutating func readRaw() throws(ReadFailure) -> Value? {
        let value = try Value { channel throws(ReadFailure) in try read(channel: channel) }
        return value.isPossible ? value : nil
    }

    private mutating func read(channel: Int) throws(ReadFailure) -> Double {
        let value = try raw(channel)
        tally.reads += 1
        return value
    }
}
