import Linux

/// Finds out whether a buffer that has nothing new to say is dead.
///
/// Silence proves nothing, because a still hub is silent. So the last scan is held against the raw files,
/// soon at first and then rarely. The buffer is dead if they have moved without it.
struct BufferWatchdog<Value: Measurement> {
    /// Seconds until the first check. Any chip that streams has spoken by then.
    private static var firstInterval: Double { 1 }
    /// Seconds between checks at most: a dead buffer is found within 10 s, at little cost to a live one.
    private static var longestInterval: Double { 8 }
    /// A scan this soon after a check may be the hub's answer to it, which is no sign of life.
    private static var echo: Double { 0.25 }

    private(set) var hasStarted: Bool = false
    private(set) var nextCheck: Double = -.infinity

    private let raw: PolledSource<Value>
    private let health: SensorHealth
    private var lastRaw: Value?
    private var lastScanTime: Double = -.infinity
    private var lastCheckTime: Double = -.infinity
    private var interval: Double = firstInterval
    /// Seconds added after raw reads that hung, during which the buffer had to wait.
    private var penalty: Double = 0
    private var isSuspect: Bool = false

    init(raw: PolledSource<Value>, health: SensorHealth) {
        self.raw = raw
        self.health = health
    }

    mutating func noteScan(isChange: Bool, at time: Double) {
        guard time - lastCheckTime > Self.echo else { return }
        lastScanTime = time
        guard isChange, hasStarted else { return }
        (interval, isSuspect) = (Self.firstInterval, false)
        nextCheck = max(time + interval, lastCheckTime + penalty)
    }

    /// Returns the value to go on with, or throws if the buffer is dead.
    mutating func check(against held: Value?, at time: Double) throws(ReadFailure) -> Value? {
        let isStreaming = time - lastScanTime < Self.firstInterval
        var verdict: String?
        do {
            if hasStarted {
                interval = min(interval * 2, Self.longestInterval)
                verdict = try examine(held, isStreaming: isStreaming)
            } else {
                lastRaw = try readRaw()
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
        lastCheckTime = Uptime.now
        nextCheck = lastCheckTime + max(interval, penalty)
        // The kernel gives no first sample.
        return held ?? lastRaw
    }

    /// Returns the evidence of death, if there is any.
    private mutating func examine(_ held: Value?, isStreaming: Bool) throws(ReadFailure) -> String? {
        guard let held else { return try readRaw() == nil ? nil : "its buffer has delivered nothing" }
        // Each raw read of a hub costs wake-ups, so the rest are read only if this one has moved.
        let witness = held.witnessChannel
        var seen = held
        seen[witness] = try raw.read(channel: witness)
        guard seen.differs(from: held) else {
            lastRaw?[witness] = seen[witness]
            isSuspect = false
            return nil
        }
        // Raw files that are frozen disagree with a healthy buffer too.
        guard let value = try readRaw(), value.differs(from: held), lastRaw.map(value.differs) ?? true else {
            return nil
        }
        guard isStreaming else { return "its buffer is silent while its raw files change" }
        guard !isSuspect else { return "its buffer repeats one scan while its raw files change" }
        // The change may be in the very next scan.
        (interval, isSuspect) = (Self.firstInterval, true)
        return nil
    }

    private func readRaw() throws(ReadFailure) -> Value? {
        let value = try Value(channels: raw.read(channel:))
        return value.isPossible ? value : nil
    }
}
