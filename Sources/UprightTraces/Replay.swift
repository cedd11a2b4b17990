import OrientationCore

/// Plays a trace through the classifier at the classifier's own pace, as the daemon reads a sensor.
///
/// Each reading is the newest sample at or before the time that the classifier asked for. Where the trace is
/// silent, its last sample is repeated until the classifier has settled, as for a hub that reports on change.
package struct Replay {
    package struct Change: Equatable, Sendable {
        /// The time of the reading that decided it, on the trace's clock.
        package let time: Double
        package let orientation: SensorOrientation
    }

    /// How many readings the classifier has been given.
    package private(set) var samplesRead: Int = 0
    /// How many of them it ignored as failed reads.
    package private(set) var samplesIgnored: Int = 0

    /// Reasons to doubt the trace, to be shown at its end.
    package var warnings: [String] { reader.warnings }

    private let reader: TraceReader
    private var classifier: OrientationClassifier
    private var newest: Sample?
    private var upcoming: Sample?
    private var rowInterval: Double = 0

    package init(path: String, sensitivity: Sensitivity = .balanced) throws(TraceError) {
        reader = try TraceReader(path: path)
        classifier = OrientationClassifier(sensitivity: sensitivity)
        upcoming = try reader.next()
    }

    /// The next change of orientation, starting with the first answer, or nil at the end of the trace.
    package mutating func next() throws(TraceError) -> Change? {
        let shown = classifier.orientation
        while let reading = try nextReading() {
            samplesRead += 1
            if !classifier.add(reading) { samplesIgnored += 1 }
            if let orientation = classifier.orientation, orientation != shown {
                return Change(time: reading.time, orientation: orientation)
            }
        }
        return nil
    }

    private mutating func nextReading() throws(TraceError) -> Sample? {
        // Sums of intervals fall just short of the decimal times that they stand for.
        var time = Self.snapped(classifier.nextSampleTime)
        if classifier.isSettled {
            guard let upcoming else { return nil }
            time = max(time, upcoming.time)
        }
        while let sample = upcoming, sample.time <= time {
            rowInterval = sample.time - (newest ?? sample).time
            newest = sample
            upcoming = try reader.next()
        }
        guard let newest else { return nil }
        // The last row lasts as long as the one before it did.
        let isOver = upcoming == nil && time > newest.time && time >= Self.snapped(newest.time + rowInterval)
        return isOver ? nil : Sample(time: time, acceleration: newest.acceleration)
    }

    /// To the nearest microsecond.
    private static func snapped(_ time: Double) -> Double { (time * 1e6).rounded() / 1e6 }
}
