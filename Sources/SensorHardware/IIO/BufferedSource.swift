import Linux

/// Reads an IIO sensor through its buffer, and fails if the buffer turns out to be dead.
///
/// Silence proves nothing, because a still hub has nothing to say. So a silent buffer is held against the
/// raw files, soon at first and then rarely, and is dead if they have moved without it.
final class BufferedSource<Value: Measurement>: SampleSource {
    /// Seconds of silence before the first check. Any chip that streams has spoken by then.
    private static var firstCheck: Double { 1 }
    /// Seconds between checks at most: a dead buffer is found within 10 s, at little cost to a live one.
    private static var lastCheck: Double { 8 }
    /// A HID hub's answer to a raw read also comes through the buffer. It is no sign of life.
    private static var echo: Double { 0.25 }

    private let reservation: BufferReservation
    private var buffer: IIOBuffer?
    private var conversions: [Conversion] = []
    private var raw: PolledSource<Value>?
    private var held: Value?
    private var lastRaw: Value?
    private var isSilent: Bool = true
    private var hasStarted: Bool = false
    private var checkTime: Double = -.infinity
    private var checkInterval: Double = firstCheck
    private var nextCheck: Double = -.infinity

    init(_ run: IIORun) throws(ReadFailure) {
        var reservation = run.layout.device.reserveBuffer()
        // A daemon that is being replaced needs a moment to let go.
        for _ in 0..<10 where reservation == nil && run.bell.wait(seconds: 0.1) == .timedOut {
            reservation = run.layout.device.reserveBuffer()
        }
        guard let reservation else { throw ReadFailure("another program is reading its buffer") }
        self.reservation = reservation
        for channel in run.layout.buffered {
            conversions.append(try Conversion(of: channel, standIns: run.layout.polled, in: run))
        }
        raw = run.layout.polled.isEmpty ? nil : try? PolledSource(run)
        run.layout.device.attachTrigger()
        // The HID compass driver writes all its channels whichever are enabled, and the heading comes last.
        buffer = try IIOBuffer(
            device: run.layout.device.id, channels: run.layout.buffered.map(\.name),
            capturesAll: run.kind == .compass)
    }

    deinit {
        withExtendedLifetime(reservation) { buffer = nil }
    }

    var silence: Silence? {
        guard let buffer, isSilent || !hasStarted else { return nil }
        return Silence(descriptor: buffer.descriptor, until: raw == nil ? .infinity : nextCheck)
    }

    func read(at time: Double) throws(ReadFailure) -> Value? {
        let isFirstScan = held == nil
        isSilent = try !drain()
        if !hasStarted, isSilent || !isFirstScan {
            // The kernel gives no first sample. If the device did, that has been passed on by now.
            try start()
        } else if !isSilent, hasStarted, time - checkTime > Self.echo {
            checkInterval = Self.firstCheck
            nextCheck = time + checkInterval
        } else if isSilent, time >= nextCheck {
            try check()
        }
        return held
    }

    private func drain() throws(ReadFailure) -> Bool {
        guard let scan: Value = try buffer?.drain(converting: { conversions[$0]($1) }) else { return false }
        held = scan
        return true
    }

    private func start() throws(ReadFailure) {
        hasStarted = true
        // Chips on I2C refuse raw reads while their buffer runs, but they stream.
        lastRaw = try? readRaw()
        held = held ?? lastRaw
        try finishCheck()
    }

    private func check() throws(ReadFailure) {
        checkInterval = min(checkInterval * 2, Self.lastCheck)
        if let evidence = evidenceOfDeath() { throw evidence }
        try finishCheck()
    }

    private func evidenceOfDeath() -> ReadFailure? {
        do {
            guard let held else {
                return try readRaw() == nil ? nil : ReadFailure("its buffer has delivered nothing")
            }
            // Each raw read of a hub costs wake-ups, so the rest are read only if this one has moved.
            let witness = held.witnessChannel
            guard let sign = try readRaw(channel: witness) else { return nil }
            var seen = held
            seen[witness] = sign
            guard seen.differs(from: held) else {
                lastRaw?[witness] = sign
                return nil
            }
            guard let value = try readRaw() else { return nil }
            defer { lastRaw = value }
            // Raw files that are frozen disagree with a healthy buffer too.
            guard value.differs(from: held), lastRaw.map(value.differs) ?? true else { return nil }
            return ReadFailure("its buffer is silent while its raw files change")
        } catch {
            return error.errno == .busy ? ReadFailure("its buffer has fallen silent") : nil
        }
    }

    private func readRaw() throws(ReadFailure) -> Value? {
        guard raw != nil else { return nil }
        let value = try Value { index throws(ReadFailure) in try readRaw(channel: index) ?? 0 }
        return value.isPossible ? value : nil
    }

    /// Gives the raw files up for good if they hang, because the buffer waits meanwhile.
    private func readRaw(channel: Int) throws(ReadFailure) -> Double? {
        do {
            return try raw?.read(channel: channel)
        } catch {
            if error.isTimeout { raw = nil }
            throw error
        }
    }

    private func finishCheck() throws(ReadFailure) {
        _ = try drain()
        checkTime = Uptime.now
        nextCheck = checkTime + checkInterval
    }
}
