import OrientationCore
import UprightLinux
import UprightModel
import UprightTraces

/// Plays a trace in real time from the first claim, and then holds its last sample.
struct TracePlayback: PolledHandle {
    private let reader: TraceReader
    private let playsBase: Bool
    private var current: Sample?
    private var upcoming: Sample?
    private var start: Double?

    init(path: String, playsBase: Bool) throws(ReadFailure) {
        self.playsBase = playsBase
        do { reader = try TraceReader(path: path, readsBase: playsBase) } catch {
            throw ReadFailure(error.description)
        }
    }

    mutating func value() throws(ReadFailure) -> Vector {
        let elapsed = max(0, Uptime.now - SimulatedMotion.origin)
        if start == nil { try advance() }
        start = start ?? upcoming?.time
        while let next = upcoming, next.time - (start ?? 0) <= elapsed { try advance() }
        return current?.acceleration ?? .zero
    }

    private mutating func advance() throws(ReadFailure) {
        do {
            let next = try reader.nextRecord()
            current = upcoming
            upcoming = next.map {
                Sample(time: $0.sample.time, acceleration: playsBase ? $0.base : $0.sample.acceleration)
            }
        } catch {
            throw ReadFailure(error.description)
        }
    }
}
