import OrientationCore
import UprightTraces

/// Plays a trace in real time from the first claim, and then holds its last sample.
final class TracePlayback: SampleSource {
    private let reader: TraceReader
    private var current: Sample?
    private var upcoming: Sample?
    private var start: Double = 0

    init(path: String) throws(ReadFailure) {
        do {
            reader = try TraceReader(path: path)
            current = try reader.next()
            upcoming = try reader.next()
            start = current?.time ?? 0
        } catch {
            throw ReadFailure(error.description)
        }
    }

    func read(at time: Double) throws(ReadFailure) -> Vector? {
        let position = start + (time - SimulatedMotion.origin)
        do {
            while let next = upcoming, next.time <= position {
                current = next
                upcoming = try reader.next()
            }
        } catch {
            throw ReadFailure(error.description)
        }
        return current?.acceleration
    }
}
