import OrientationCore
import UprightLinux
import UprightModel

/// An IIO sensor, read in the best way that works: when one way fails, the next takes over.
final class FallbackSource: SampleSource {
    /// Polled reads in a row that must fail before the buffer is tried. One can fail by chance.
    private static let failuresBeforeBuffer: Int = 3

    private let layout: IIOLayout
    private let context: SourceContext
    private let frequency: AttributeOverride?
    private var untried: ArraySlice<SensorReport.Method>
    private var method: SensorReport.Method = .polling
    private var current: (any SampleSource)?
    private var failures: Int = 0

    init(_ layout: IIOLayout, _ context: SourceContext) throws(ReadFailure) {
        (self.layout, self.context) = (layout, context)
        let deadBuffer =
            context.sensor.methods.count > 1 ? context.memory.learned.withLock { $0.deadBuffer } : nil
        untried = deadBuffer == nil ? context.sensor.methods[...] : [.polling, .buffer]
        layout.device.releaseAbandonedBuffer()
        frequency = layout.device.raiseFrequency(
            of: layout.polled + layout.buffered, for: context.sensor)
        try openNext(because: deadBuffer ?? context.sensor.methodReason)
    }

    deinit {
        // Some drivers refuse a new frequency while their buffer runs.
        withExtendedLifetime(frequency) { current = nil }
    }

    var waitCondition: WaitCondition? { current?.waitCondition }

    func read(into batch: inout [SensorSample]) throws(ReadFailure) {
        guard current != nil else { throw ReadFailure("no way to read it is left") }
        do {
            try current?.read(into: &batch)
            failures = 0
        } catch {
            failures += 1
            guard error.errno != .noDevice, !untried.isEmpty,
                method == .buffer || failures >= Self.failuresBeforeBuffer
            else { throw error }
            context.memory.log.warn("\(error). Trying another way to read it.")
            try openNext(because: error.description)
            try read(into: &batch)
        }
    }

    private func openNext(because reason: String) throws(ReadFailure) {
        (current, failures) = (nil, 0)
        guard let next = untried.popFirst() else { throw ReadFailure(reason) }
        do throws(ReadFailure) {
            guard !(next == .buffer ? layout.buffered : layout.polled).isEmpty else {
                throw ReadFailure("its channels have gone")
            }
            method = next
            current =
                next == .buffer ? try BufferedSource(layout, context) : try RawFileSource(layout, context)
            context.memory.statistics.withLock { $0.method = (next, reason) }
            Log.debug("\(context.sensor.title): reading by \(next.rawValue): \(reason).")
        } catch {
            try openNext(because: error.description)
        }
    }
}
