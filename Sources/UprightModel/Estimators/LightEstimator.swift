import OrientationCore
import UprightText

/// Filters light levels. The filter counts samples, so it gets only the newest of a batch.
struct LightEstimator: Estimator {
    /// Some chips freeze when read faster than twice a second.
    static let usualInterval: Double = 0.52
    /// Direct sunlight is about 100,000 lux. An offset can leave darkness just under zero.
    private static let possible: ClosedRange<Double> = -1...10_000_000

    var filter: LightFilter
    let interval: Double

    var demand: Demand { Demand(every: interval, needsRepeats: !filter.isSettled) }

    mutating func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading? {
        guard let sample = batch.last else { return nil }
        guard Self.possible.contains(sample.value.x) else {
            throw ReadFailure("\(sample.value.x.compact) is no light level")
        }
        return filter.add(max(0, sample.value.x), at: sample.time).map(Reading.light)
    }
}
