import UprightText

/// Brings headings into 0 to 360 degrees, and hides their jitter.
struct HeadingEstimator: Estimator {
    static let usualInterval: Double = 0.25
    /// Degrees. No compass in a laptop or a phone is more accurate than this.
    private static let deadBand: Double = 0.5

    let demand: Demand
    /// The counts in a degree, for a compass whose scale may be missing. A count beyond a full turn gives it away.
    private(set) var learnedScale: Double?
    private var heading: Double?

    init(interval: Double, countsPerDegree: Double? = nil) {
        (demand, learnedScale) = (.changes(every: interval), countsPerDegree)
    }

    mutating func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading? {
        guard let count = batch.last?.value.x else { return nil }
        learnedScale = learnedScale.map { known in
            [1, 10, 100].first { $0 >= known && abs(count) <= 360 * $0 } ?? known
        }
        let value = count / (learnedScale ?? 1)
        guard abs(value) <= 720 else { throw ReadFailure("\(count.compact) is no heading") }
        let degrees = (0..<360).contains(value) ? value : (value + 720).truncatingRemainder(dividingBy: 360)
        if let heading, abs((degrees - heading).remainder(dividingBy: 360)) < Self.deadBand { return nil }
        heading = degrees
        return .heading(degrees)
    }
}
