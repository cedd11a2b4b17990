import OrientationCore
import UprightText

/// Filters light levels. The filter counts samples, so it gets only the newest of a batch.
struct LightEstimator: Estimator {
    /// Some chips freeze when read faster than twice a second.
    static let usualInterval: Duration = .milliseconds(520)
    /// Direct sunlight is about 100,000 lux. An offset can leave darkness just under zero.
    private static let possible: ClosedRange<Double> = -1...10_000_000
    /// Asked just after a resume, a Framework's sensor says 0 until it has been left alone for 5 s.
    private static let restAfterZero: Duration = .seconds(6)
    /// For so long from the first sample, that can happen.
    private static let wakingTime: Duration = .seconds(10)

    private(set) var demand: Demand

    private let interval: Duration
    private var filter: LightFilter
    private var distrustsZero: Bool
    private var firstTime: Instant?

    /// - Parameter distrustsZero: Whether an early 0 is believed only after a rest.
    init(filter: LightFilter, interval: Duration, distrustsZero: Bool) {
        self.filter = filter
        self.interval = interval
        self.distrustsZero = distrustsZero
        demand = .changes(every: interval)
    }

    mutating func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading? {
        guard let sample = batch.last else { return nil }
        demand = .samples(every: interval)
        guard Self.possible.contains(sample.value.x) else {
            throw ReadFailure("\(sample.value.x.compact) is no light level")
        }
        firstTime = firstTime ?? sample.time
        if distrustsZero, sample.value.x == 0, sample.time - (firstTime ?? sample.time) < Self.wakingTime {
            distrustsZero = false
            demand = .pause(Self.restAfterZero)
            return nil
        }
        let level = filter.add(max(0, sample.value.x), at: sample.time.seconds)
        demand = Demand(every: interval, needsRepeats: !filter.isSettled)
        return level.map(Reading.light)
    }
}
