import OrientationCore
import UprightLinux
import UprightModel
import UprightTraces

/// The machine that a trace describes: one accelerometer, or a convertible's two and its lid switch.
package struct SimulatedTrace {
    package private(set) var sensors: [Sensor]
    /// Seconds into the trace at which the lid closes, opens, closes...
    private var lidChanges: [Double] = []

    /// The file is checked now, so that a fault shows at start-up.
    package init(path: String) throws(TraceError) {
        let first = try Self.firstRecordWithBase(of: path)
        let hasBase = first != nil
        sensors = (hasBase ? [false, true] : [false]).map { Sensor(playing: path, inBase: $0) }
        if let first {
            let scale = HingeMounting.scale(ofLid: first.sample.acceleration, base: first.base)
            for index in sensors.indices { sensors[index].traceScale = scale }
        }
        let reader = try TraceReader(path: path, readsBase: hasBase)
        var start: Double?
        while let record = try reader.nextRecord() {
            start = start ?? record.sample.time
            if record.isLidClosed == lidChanges.count.isMultiple(of: 2) {
                lidChanges.append(record.sample.time - (start ?? 0))
            }
        }
        reader.warnings.forEach(Log.warning)
    }

    /// Nil if the trace is of one sensor.
    private static func firstRecordWithBase(of path: String) throws(TraceError) -> TraceRecord? {
        do {
            return try TraceReader(path: path, readsBase: true).nextRecord()
        } catch {
            guard error.cause == .missingColumn(.baseX) else { throw error }
            return nil
        }
    }

    package func isLidClosed() -> Bool {
        let origin = SimulatedMotion.origin
        let elapsed = Uptime.now - origin
        return !lidChanges.prefix { $0 <= elapsed }.count.isMultiple(of: 2)
    }
}
