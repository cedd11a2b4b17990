import OrientationCore
import UprightLinux
import UprightModel
import UprightTraces

/// Plays a trace in real time from the first claim, and then holds its last sample.
struct TracePlayback: PolledSource {
    private let reader: TraceReader
    private var current: Sample?
    private var upcoming: Sample?
    private var start: Double?

    init(path: String) throws(ReadFailure) {
        do { reader = try TraceReader(path: path) } catch { throw ReadFailure(error.description) }
    }

    mutating func value() throws(ReadFailure) -> Vector {
        let elapsed = max(0, Uptime.now - SimulatedMotion.origin)
        if start == nil { try advance() }
        start = start ?? upcoming?.time
        while let next = upcoming, next.time - (start ?? 0) <= elapsed { try advance() }
        return current?.acceleration ?? .zero
    }

    private mutating func advance() throws(ReadFailure) {
        do { (current, upcoming) = (upcoming, try reader.next()) } catch {
            throw ReadFailure(error.description)
        }
    }
}
