import UprightLinux

/// Reads an IIO sensor through its buffer, and fails if the buffer turns out to be dead.
final class BufferedSource<Value: Measurement>: SampleSource {
    private let reservation: BufferReservation
    private let conversions: [Conversion]
    /// Nil without raw files to judge the buffer by.
    private var watchdog: BufferWatchdog<Value>?
    private var buffer: IIOBuffer?
    private var held: Value?
    private var isSilent: Bool = true

    init(_ run: IIORun) throws(ReadFailure) {
        var reservation = run.layout.device.reserveBuffer()
        // A daemon that is being replaced needs a moment to let go.
        for _ in 0..<10 where reservation == nil && run.bell.wait(seconds: 0.1) == .timedOut {
            reservation = run.layout.device.reserveBuffer()
        }
        guard let reservation else { throw ReadFailure("another program is reading its buffer") }
        self.reservation = reservation
        conversions = try Conversion.all(of: run.layout.buffered, standIns: run.layout.polled, in: run)
        if !run.layout.polled.isEmpty, let raw = try? PolledSource<Value>(run) {
            watchdog = BufferWatchdog(raw: raw.read(channel:), health: run.health)
        }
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
        guard let buffer, isSilent || watchdog?.hasStarted == false else { return nil }
        return Silence(descriptor: buffer.descriptor, until: watchdog?.nextCheck ?? .infinity)
    }

    func read(at time: Double) throws(ReadFailure) -> Value? {
        let hadValue = held != nil
        isSilent = try !drain(at: time)
        // A first scan is passed on before the raw files are read, which can take seconds.
        guard let due = watchdog?.nextCheck, time >= due, hadValue || held == nil else { return held }
        try watchdog?.check(&held, at: time)
        // A HID hub's answer to a raw read also comes through the buffer.
        _ = try drain(at: time)
        return held
    }

    /// Takes the newest scan, and says whether there was one.
    private func drain(at time: Double) throws(ReadFailure) -> Bool {
        guard let (scan, count): (Value, Int) = try buffer?.drain(converting: { conversions[$0]($1) }) else {
            return false
        }
        if scan.isPossible { watchdog?.noteScans(count, isChange: scan != held, at: time) }
        // The raw files may do better than a buffer of zeros. Without them, it is for the caller to refuse.
        if scan.isPossible || watchdog == nil { held = scan }
        return true
    }
}
