import OrientationCore
import UprightLinux
import UprightModel

/// Reads an IIO sensor through its buffer, and fails if the buffer turns out to be dead.
final class BufferedSource: SampleSource {
    private let context: SourceContext
    private let reservation: BufferReservation
    private let conversions: [Conversion]
    /// Nil without raw files to judge the buffer by.
    private var rawFiles: RawFileCheck?
    private var watchdog: BufferWatchdog = BufferWatchdog()
    private var buffer: IIOBuffer?
    private var scans: [(value: Vector, stamp: Double?)] = []
    private var held: Vector?
    private var lastReadTime: Double = Uptime.now
    private var isSilent: Bool = true

    init(_ layout: IIOLayout, _ context: SourceContext) throws(ReadFailure) {
        self.context = context
        var reservation = layout.device.reserveBuffer()
        // A daemon that is being replaced needs a moment to release it.
        for _ in 0..<10 where reservation == nil && !context.newOrders.wait(seconds: 0.1) {
            reservation = layout.device.reserveBuffer()
        }
        guard let reservation else { throw ReadFailure("another program is reading its buffer") }
        self.reservation = reservation
        conversions = try Conversion.all(of: layout.buffered, fallbacks: layout.polled, in: context)
        if !layout.polled.isEmpty, let files = try? RawFileSource(layout, context) {
            rawFiles = RawFileCheck(files: files, kind: layout.kind)
        }
        layout.device.attachTrigger()
        // The HID compass driver writes all its channels whichever are enabled, and the heading comes last.
        buffer = try IIOBuffer(
            device: layout.device.id, channels: layout.buffered.map(\.name),
            capturesAll: layout.kind == .compass)
    }

    deinit {
        withExtendedLifetime(reservation) { buffer = nil }
    }

    var waitCondition: WaitCondition? {
        guard let buffer, isSilent || nextCheck == -.infinity else { return nil }
        return WaitCondition(descriptor: buffer.descriptor, deadline: nextCheck)
    }

    private var nextCheck: Double { rawFiles == nil ? .infinity : watchdog.nextCheck }

    func read(into batch: inout [SensorSample]) throws(ReadFailure) {
        let hadValue = held != nil
        try drain(into: &batch)
        isSilent = scans.isEmpty
        // A first scan is passed on before the raw files are read, which can take seconds.
        if Uptime.now >= nextCheck, hadValue || held == nil {
            try checkRawFiles(into: &batch)
            // A HID hub's answer to a raw read also comes through the buffer.
            try drain(into: &batch)
        }
        if batch.isEmpty, let held { append(held, .repeated, to: &batch) }
    }

    private func drain(into batch: inout [SensorSample]) throws(ReadFailure) {
        scans.removeAll(keepingCapacity: true)
        try buffer?.drain { counts, stamp in
            scans.append((Vector(count: conversions.count) { conversions[$0](counts[$0]) }, stamp))
        }
        // The raw files may do better than a buffer of zeros. Without them, it is for the estimator to refuse.
        let kept = scans.indices.lazy.filter { [self] in
            rawFiles == nil || context.sensor.kind.admits(scans[$0].value)
        }
        let times = ScanTimes(
            count: scans.count, stamps: (scans.first?.stamp, scans.last?.stamp), in: lastReadTime...Uptime.now
        )
        lastReadTime = times.span.upperBound
        for index in kept {
            batch.append(
                SensorSample(
                    time: times[index, scans[index].stamp], value: scans[index].value, origin: .measured))
        }
        guard let newest = kept.last.map({ scans[$0].value }) else { return }
        watchdog.noteScans(scans.count, isChange: newest != held, at: lastReadTime)
        held = newest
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
