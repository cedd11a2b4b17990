import OrientationCore
import UprightLinux
import UprightModel

/// An IIO sensor's raw files and buffer, and the settings that reading them takes.
final class IIOHandle: SensorHandle {
    /// A daemon that is being replaced needs a moment to release the buffer: so many tenths of a second.
    private static let reservationAttempts: Int = 10

    private let layout: IIOLayout
    private let context: HandleContext
    private let frequency: SamplingFrequency?
    /// The rate in hertz that `frequencyOverride` was made for.
    private var rate: Double = 0
    private var frequencyOverride: AttributeOverride?
    private var rawFiles: [(file: AttributeFile, convert: Conversion)] = []

    private var reservation: BufferReservation?
    private var trigger: Trigger?
    private var queueTimeout: AttributeOverride?
    private var buffer: IIOBuffer?
    private var scanConversions: [Conversion] = []

    init(_ layout: IIOLayout, _ context: HandleContext) {
        self.layout = layout
        self.context = context
        layout.device.releaseAbandonedBuffer()
        frequency = SamplingFrequency(of: layout, quirks: context.sensor.quirks)
    }

    var descriptor: Int32? { buffer?.descriptor }

    func open(_ method: SensorReport.Method) throws(ReadFailure) -> Access {
        closeBuffer()
        holdFrequency(at: context.sensor.neededRate)
        guard !(method == .buffer ? layout.buffered : layout.polled).isEmpty else {
            throw ReadFailure("its channels have gone")
        }
        guard method == .buffer else {
            try openRawFiles()
            return .polled
        }
        try openBuffer()
        try? openRawFiles()
        return .queued(hasRawFiles: !rawFiles.isEmpty)
    }

    func setRate(_ hertz: Double, slows: Bool) throws(ReadFailure) {
        guard hertz < rate || frequency?.wouldChange(to: hertz, slows: slows) == true else { return }
        let wasBuffered = buffer != nil
        closeBuffer()
        holdFrequency(at: hertz, slows: slows)
        if wasBuffered { try openBuffer() }
    }

    func close() {
        closeBuffer()
        frequencyOverride.take()?.end()
    }

    func poll(channel: Int?) throws(ReadFailure) -> Vector {
        func value(of index: Int) throws(ReadFailure) -> Double {
            rawFiles[index].convert(try rawFiles[index].file.number())
        }
        if let channel { return Vector(scalar: try value(of: channel)) }
        var vector = Vector.zero
        for index in rawFiles.indices.reversed() { vector[index] = try value(of: index) }
        return vector
    }

    func drain() throws(ReadFailure) -> [Scan]? {
        var scans: [Scan] = []
        try buffer?.drain { counts, stamp in
            let value = Vector(count: scanConversions.count) { scanConversions[$0](counts[$0]) }
            scans.append(Scan(value, stamp: stamp.map(Duration.init(seconds:))))
        }
        return scans.count < IIOBuffer.capacity ? scans : nil
    }

    /// Call it with the buffer off, since some drivers refuse a new frequency while that runs.
    private func holdFrequency(at hertz: Double, slows: Bool = false) {
        guard exchange(&rate, with: hertz) != hertz || slows else { return }
        frequencyOverride.take()?.end()
        frequencyOverride = frequency?.hold(at: hertz, slows: slows)
    }

    private func openRawFiles() throws(ReadFailure) {
        rawFiles = []
        var conversions = try Conversion.all(of: layout.polled, for: context.sensor)
        if context.sensor.quirks.contains(.rawFilesMayBeUnsigned) {
            for index in conversions.indices {
                conversions[index].signedBits = layout.device.signedBits(of: layout.polled[index])
            }
        }
        rawFiles = try zip(layout.polled, conversions).map { channel, conversion throws(ReadFailure) in
            (try AttributeFile(path: layout.device.path(channel.valueAttribute)), conversion)
        }
    }

    private func openBuffer() throws(ReadFailure) {
        let sensor = context.sensor
        try reserveBuffer()
        trigger = try Trigger(for: layout.device)
        queueTimeout = layout.device.shortenQueueTimeout(for: rate)
        scanConversions = try Conversion.all(of: layout.buffered, fallbacks: layout.polled, for: sensor)
        buffer = try IIOBuffer(
            device: layout.device.id, channels: layout.buffered.map(\.name),
            capturesAll: sensor.quirks.contains(.writesAllChannels),
            isUnsigned: sensor.quirks.contains(.scansAreUnsigned))
    }

    private func reserveBuffer() throws(ReadFailure) {
        for attempt in 0...Self.reservationAttempts where reservation == nil {
            do {
                reservation = try BufferReservation(of: layout.device)
            } catch {
                guard error == .busy else { throw ReadFailure("cannot open its buffer", error) }
                guard attempt < Self.reservationAttempts, !context.newOrders.wait(seconds: 0.1) else {
                    throw ReadFailure("another program is reading its buffer")
                }
            }
        }
    }

    private func closeBuffer() {
        buffer.take()?.close()
        queueTimeout.take()?.end()
        trigger.take()?.detach()
        reservation.take()?.end()
    }
}
