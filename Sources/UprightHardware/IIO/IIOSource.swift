import OrientationCore
import UprightLinux

/// What the parts of an IIO source share.
struct IIORun {
    let kind: SensorKind
    let layout: IIOLayout
    let health: SensorHealth
    /// Rings when the worker is to stop.
    let bell: EventFD
}

/// An IIO sensor, read in the best way that works: when one way fails, the next takes over.
final class IIOSource<Value: Measurement>: SampleSource {
    /// Polled reads in a row that must fail before the buffer is tried. One can fail by chance.
    private static var pollingPatience: Int { 3 }

    private let run: IIORun
    private let lease: FrequencyLease?
    private var untried: ArraySlice<SensorReport.Method>
    private var method: SensorReport.Method = .polling
    private var current: (any SampleSource<Value>)?
    private var failures: Int = 0

    /// - Parameter rate: The samples a second that the chip must keep up with.
    init(_ run: IIORun, rate: Double) throws(ReadFailure) {
        self.run = run
        untried = run.layout.ways[...]
        run.layout.device.releaseAbandonedBuffer()
        let attributes = (run.layout.polled + run.layout.buffered).flatMap {
            $0.attributes(for: "sampling_frequency")
        }
        let device = run.layout.device
        // Drivers often pair a channel's frequency with the whole device's list.
        let list = device.firstPath(of: attributes.map { $0 + "_available" }).flatMap {
            try? Files.attribute($0)
        }
        lease = device.firstPath(of: attributes).flatMap {
            FrequencyLease(atLeast: rate, at: $0, available: list ?? "")
        }
        try openNextWay(because: run.layout.reason)
    }

    deinit {
        // Some drivers refuse a new frequency while their buffer runs.
        withExtendedLifetime(lease) { current = nil }
    }

    var silence: Silence? { current?.silence }

    func read(at time: Double) throws(ReadFailure) -> Value? {
        guard current != nil else { throw ReadFailure("no way to read it is left") }
        do {
            let value = try current?.read(at: time)
            failures = 0
            return value
        } catch {
            failures += 1
            guard error.errno != .noDevice, !untried.isEmpty,
                method == .buffer || failures >= Self.pollingPatience
            else { throw error }
            run.health.warn("\(error). Trying another way to read it.")
            try openNextWay(because: error.description)
            return try read(at: time)
        }
    }

    private func openNextWay(because reason: String) throws(ReadFailure) {
        current = nil
        failures = 0
        guard let next = untried.popFirst() else { throw ReadFailure(reason) }
        do {
            method = next
            if next == .buffer { current = try BufferedSource(run) } else { current = try PolledSource(run) }
            run.health.noteMethod(next, because: reason)
        } catch {
            try openNextWay(because: error.description)
        }
    }
}
