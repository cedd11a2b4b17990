import UprightText

/// Brings headings into 0 to 360 degrees, and hides their jitter.
struct HeadingEstimator: Estimator {
    static let usualInterval: Double = 0.25
    /// Degrees. No compass in a laptop or a phone is more accurate than this.
    private static let deadBand: Double = 0.5

    let demand: Demand
    private var heading: Double?

    init(interval: Double) {
        demand = .changes(every: interval)
    }

    mutating func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading? {
        guard let value = batch.last?.value.x else { return nil }
        guard abs(value) <= 720 else { throw ReadFailure("\(value.compact) is no heading") }
        let degrees = (0..<360).contains(value) ? value : (value + 720).truncatingRemainder(dividingBy: 360)
        if let heading, abs((degrees - heading).remainder(dividingBy: 360)) < Self.deadBand { return nil }
        heading = degrees
        return .heading(degrees)
    }
}
