import OrientationCore
import UprightLinux
import UprightModel

/// Reads an IIO sensor through its buffer, and fails if the buffer turns out to be dead.
final class BufferedSource: SampleSource {
    /// A change between two scans, as a share of gravity, that is more than a turn at an ordinary speed makes.
    private static let jump: Double = 0.5
    /// A hub that has sent no gradual scan for this long reports only changes.
    private static let streamMemory: Double = 3
    /// The period of the slowest chip, 1 Hz, and `jitter`.
    private static let longestPeriod: Double = 1.25
    private static let jitter: Double = 0.25
    /// So many reads in a row that find scans, each within a period, show that a chip streams.
    private static let streamLength: Int = 5

    private let context: SourceContext
    private let reservation: BufferReservation
    private let trigger: Trigger
    private let conversions: [Conversion]
    /// Nil without raw files to judge the buffer by.
    private var rawFiles: RawFileCheck?
    private var watchdog: BufferWatchdog
    private let queueTimeout: AttributeOverride?
    private var buffer: IIOBuffer?
    private var scans: [(value: Vector, stamp: Double?)] = []
    private var held: Vector?
    private var lastReadTime: Double = Uptime.now
    private var isSilent: Bool = true
    private var lastGradualScan: Double = -.infinity
    private var stream: (lastScan: Double, length: Int) = (Uptime.now, 0)
    /// While `held` rests on one scan: when to stop waiting for a second.
    private var secondScanDeadline: Double?

    init(_ layout: IIOLayout, _ context: SourceContext) throws(ReadFailure) {
        self.context = context
        var reservation = layout.device.reserveBuffer()
        // A daemon that is being replaced needs a moment to release it.
        for _ in 0..<10 where reservation == nil && !context.newOrders.wait(seconds: 0.1) {
            reservation = layout.device.reserveBuffer()
        }
        guard let reservation else { throw ReadFailure("another program is reading its buffer") }
        self.reservation = reservation
        trigger = try Trigger(for: layout.device)
        watchdog = BufferWatchdog(isOnHub: context.sensor.isOnHub)
        queueTimeout = layout.device.shortenQueueTimeout(for: context.sensor)
        conversions = try Conversion.all(of: layout.buffered, fallbacks: layout.polled, in: context)
        if !layout.polled.isEmpty, let files = try? RawFileSource(layout, context) {
            rawFiles = RawFileCheck(files: files, kind: layout.kind)
        }
        // The HID compass driver writes all its channels whichever are enabled, and the heading comes last.
        buffer = try IIOBuffer(
            device: layout.device.id, channels: layout.buffered.map(\.name),
            capturesAll: layout.kind == .compass, isUnsigned: layout.kind == .light && context.sensor.isOnHub)
    }

    deinit {
        withExtendedLifetime(reservation) {
            buffer = nil
            trigger.detach()
        }
    }

    /// A check that is overdue on a chip that should stream is made at the estimator's pace.
    var waitCondition: WaitCondition? {
        let isFirstCheckDue = rawFiles != nil && !watchdog.hasStarted
        guard let buffer, isSilent || isFirstCheckDue, secondScanDeadline == nil else { return nil }
        guard context.sensor.isOnHub || isFirstCheckDue || nextCheck > Uptime.now else { return nil }
        return WaitCondition(descriptor: buffer.descriptor, deadline: nextCheck)
    }

    private var nextCheck: Double { rawFiles == nil ? silenceDeadline : watchdog.nextCheck }

    /// Without raw files, only silence shows that a buffer has died, and only on a chip that is known to stream.
    private var silenceDeadline: Double {
        guard rawFiles == nil, !context.sensor.isOnHub, context.sensor.kind == .accelerometer,
            context.memory.learned.withLock({ $0.hasStreamed })
        else { return .infinity }
        return stream.lastScan + Self.streamMemory
    }

    func read(into batch: inout [SensorSample]) throws(ReadFailure) {
        let hadValue = held != nil
        try drain(into: &batch)
        isSilent = batch.isEmpty
        if isSilent, Uptime.now >= silenceDeadline { throw ReadFailure("its buffer has fallen silent") }
        if isSilent, let deadline = secondScanDeadline, Uptime.now >= deadline {
            secondScanDeadline = nil
            if context.sensor.isOnHub, let value = try? rawFiles?.value() {
                append(value, .measured, to: &batch)
            }
        } else if Uptime.now >= nextCheck && (hadValue || held == nil) || hadValue && held == nil {
            // A first scan is passed on before the raw files are read, which can take seconds.
            try checkRawFiles(into: &batch)
            // A hub's answer to a raw read also comes through the buffer.
            try drain(into: &batch)
        }
        if batch.isEmpty, let held {
            append(held, secondScanDeadline == nil ? .repeated : .unconfirmed, to: &batch)
        }
    }

    private func drain(into batch: inout [SensorSample]) throws(ReadFailure) {
        scans.removeAll(keepingCapacity: true)
        try buffer?.drain { counts, stamp in
            scans.append((Vector(count: conversions.count) { conversions[$0](counts[$0]) }, stamp))
        }
        let times = ScanTimes(
            count: scans.count, stamps: (scans.first?.stamp, scans.last?.stamp), in: lastReadTime...Uptime.now
        )
        lastReadTime = times.span.upperBound
        if !scans.isEmpty { noteStream() }
        // A full buffer drops the newest scans, so after a stall it holds only old ones.
        guard scans.count < IIOBuffer.capacity else {
            watchdog.noteScans(scans.count, isChange: true, at: lastReadTime)
            (held, secondScanDeadline) = (nil, nil)
            return
        }
        let (before, count) = (held, batch.count)
        // The raw files may do better than a buffer of zeros. Without them, it is for the estimator to refuse.
        for (index, scan) in scans.enumerated()
        where rawFiles == nil || context.sensor.kind.admits(scan.value) {
            batch.append(SensorSample(time: times[index, scan.stamp], value: scan.value, origin: .measured))
            note(scan.value)
        }
        if batch.count > count { watchdog.noteScans(scans.count, isChange: held != before, at: lastReadTime) }
    }

    private func noteStream() {
        let isInRow = lastReadTime - stream.lastScan < Self.longestPeriod
        stream = (lastReadTime, isInRow ? stream.length + 1 : 1)
        if stream.length == Self.streamLength { context.memory.learned.withLock { $0.hasStreamed = true } }
    }

    private func note(_ scan: Vector) {
        defer { held = scan }
        guard let held, context.sensor.kind == .accelerometer else { return }
        let isJump = (scan - held).length > Self.jump * held.length
        // An equal scan may be the answer to a raw read.
        if !isJump, scan != held || rawFiles == nil { lastGradualScan = lastReadTime }
        // A hub that has sent gradual scans may be streaming, with a period of at most the time since the last.
        let pause = lastReadTime - lastGradualScan
        let hubWait = pause > Self.streamMemory ? 0 : min(pause + Self.jitter, Self.longestPeriod)
        secondScanDeadline =
            isJump ? lastReadTime + (context.sensor.isOnHub ? hubWait : Self.longestPeriod) : nil
    }

    private func checkRawFiles(into batch: inout [SensorSample]) throws(ReadFailure) {
        let (start, readsBefore) = (Uptime.now, rawFiles?.reads ?? 0)
        var value: Vector?
        let finding: BufferWatchdog.Finding
        do {
            value = try rawFiles?.unreportedValue(beside: held)
            finding = value == nil ? .agrees : .changed
        } catch {
            finding = error.errno == .busy ? .busy : error.isTimeout ? .timedOut : .failed
            if finding != .busy {
                context.memory.statistics.withLock { $0.noteFailure(error.description) }
                context.memory.log.warn("cannot tell whether its buffer still works: \(error).")
            }
        }
        let action = watchdog.handle(
            finding, reads: (rawFiles?.reads ?? 0) - readsBefore, from: start, to: Uptime.now)
        if case .giveUp(let reason) = action {
            context.memory.learned.withLock { $0.deadBuffer = reason }
            throw ReadFailure(reason)
        }
        if action == .useRawValue { rawFiles?.baseline = value }
        // The kernel gives no first sample.
        if let value, action == .useRawValue || held == nil { append(value, .polled, to: &batch) }
    }

    private func append(_ value: Vector, _ origin: SensorSample.Origin, to batch: inout [SensorSample]) {
        (held, lastReadTime) = (value, Uptime.now)
        batch.append(SensorSample(time: lastReadTime, value: value, origin: origin))
    }
}
