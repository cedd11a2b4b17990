import OrientationCore
import UprightModel

/// Plays a trace through the daemon's estimator, reading it when the estimator demands.
///
/// A read gets the newest row at or before its time, as from a polled chip, or every row since the last read, as
/// from a buffer. Where the trace is silent, its last row is repeated for as long as the estimator needs repeats.
package struct Replay {
    package struct Change: Equatable, Sendable {
        /// The time of the read that decided it, on the trace's clock.
        package let time: Double
        package let orientation: SensorOrientation
    }

    /// How many samples the estimator has been given.
    package private(set) var samplesRead: Int = 0
    /// How many reads it refused as failed.
    package private(set) var samplesIgnored: Int = 0

    /// Reasons to doubt the trace, to be shown at its end.
    package var warnings: [String] { reader.warnings }

    private let reader: TraceReader
    private let isBuffered: Bool
    private var estimator: MotionEstimator
    private var shown: SensorOrientation?
    private var time: Double = -.infinity
    private var newest: Sample?
    private var upcoming: Sample?
    private var rowInterval: Double = 0
    /// Whether the last read found no scan. The daemon then waits on the buffer, and the next scan wakes it.
    private var wasSilent: Bool = false

    package init(reader: TraceReader, sensitivity: Sensitivity = .balanced, isBuffered: Bool = false)
        throws(TraceError)
    {
        self.reader = reader
        self.isBuffered = isBuffered
        estimator = MotionEstimator(matrix: .identity, sensitivity: sensitivity, shown: nil)
        upcoming = try reader.next()
    }

    /// The next change of orientation, starting with the first answer, or nil at the end of the trace.
    package mutating func next() throws(TraceError) -> Change? {
        while let batch = try nextBatch() {
            samplesRead += batch.count
            do {
                guard let edge = try estimator.add(batch)?.posture?.orientation, edge != shown else {
                    continue
                }
                shown = edge
                return Change(time: time, orientation: edge)
            } catch {
                samplesIgnored += 1
            }
        }
        return nil
    }

    private mutating func nextBatch() throws(TraceError) -> [SensorSample]? {
        // Sums of intervals fall just short of the decimal times that they stand for.
        time = Self.snapped(time + estimator.demand.interval)
        let isWaiting = isBuffered && wasSilent
        if newest == nil || !estimator.demand.needsRepeats && (isWaiting || !isBuffered) {
            guard let upcoming else { return nil }
            time = max(time, upcoming.time)
        }
        if isWaiting, let upcoming { time = min(time, upcoming.time) }
        var scans: [SensorSample] = []
        var origin = SensorSample.Origin.repeated
        while let row = upcoming, row.time <= time {
            if isBuffered {
                scans.append(SensorSample(time: row.time, value: row.acceleration, origin: .measured))
            }
            rowInterval = row.time - (newest ?? row).time
            (newest, origin) = (row, .polled)
            upcoming = try reader.next()
        }
        wasSilent = scans.isEmpty
        guard wasSilent else { return scans }
        guard let newest else { return nil }
        // The last row lasts as long as the one before it did.
        let isOver = upcoming == nil && time > newest.time && time >= Self.snapped(newest.time + rowInterval)
        return isOver ? nil : [SensorSample(time: time, value: newest.acceleration, origin: origin)]
    }

    /// To the nearest microsecond.
    private static func snapped(_ time: Double) -> Double { (time * 1e6).rounded() / 1e6 }
}
