import OrientationCore

/// Runs a two-sensor trace through the hinge's estimator, which sees only the rows that it asks for.
package struct HingeReplay {
    /// Seconds by which a row may be early and still be read, since a trace has none between its rows.
    private static let slack: Double = 0.01

    package let reader: TraceReader
    /// Both sensors read together count once.
    package private(set) var samplesRead: Int = 0

    private let offsets: (lid: Vector, base: Vector)
    private var scale: Double?
    private var estimator: HingeEstimator = HingeEstimator()
    private var due: Double = -.infinity

    /// - Parameters:
    ///   - reader: A reader that was opened with `readsBase`.
    ///   - offsets: Taken off each reading, in the trace's axes.
    package init(reader: TraceReader, offsets: (lid: Vector, base: Vector)) {
        self.reader = reader
        self.offsets = offsets
    }

    /// The next change of mode, or nil at the end of the trace.
    package mutating func next() throws(TraceError) -> (time: Double, isTabletMode: Bool)? {
        let before = estimator.isTabletMode
        while let record = try reader.nextRecord() {
            let time = record.sample.time
            estimator.setLid(closed: record.isLidClosed)
            estimator.expire(at: time)
            if !record.isLidClosed, time >= due {
                let (lid, base) = (record.sample.acceleration, record.base)
                let scale = scale ?? HingeMounting.scale(ofLid: lid - offsets.lid, base: base - offsets.base)
                self.scale = scale
                func sample(_ reading: Vector, less offset: Vector) -> Sample {
                    Sample(
                        time: time,
                        acceleration: HingeMounting(offset: offset, scale: scale).apply(to: reading))
                }
                estimator.add(lid: sample(lid, less: offsets.lid))
                estimator.add(base: sample(base, less: offsets.base))
                samplesRead += 1
                due = time + (estimator.interval ?? 0) - Self.slack
            }
            if estimator.isTabletMode != before { return (time, estimator.isTabletMode) }
        }
        return nil
    }
}
