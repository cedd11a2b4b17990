import UprightText

/// Brings headings into 0 to 360 degrees, and hides their jitter.
struct HeadingEstimator: Estimator {
    static let usualInterval: Duration = .milliseconds(250)
    /// Degrees. No compass in a laptop or a phone is more accurate than this.
    private static let deadBand: Double = 0.5

    let demand: Demand
    /// The degrees in a count of a compass whose unit is unknown, once a count beyond a full turn has shown it.
    private(set) var learnedScale: Double?
    private let degreesPerUnit: Double?
    private var heading: Double?

    init(interval: Duration, degreesPerUnit: Double? = 1, learnedScale: Double? = nil) {
        demand = .changes(every: interval)
        self.degreesPerUnit = degreesPerUnit
        self.learnedScale = learnedScale
    }

    mutating func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading? {
        guard let count = batch.last?.value.x else { return nil }
        if degreesPerUnit == nil, abs(count) > 360,
            let fit = [0.1, 0.01].first(where: { abs(count) * $0 <= 360 })
        {
            learnedScale = min(fit, learnedScale ?? fit)
        }
        guard let scale = degreesPerUnit ?? learnedScale else {
            throw ReadFailure("nothing says whether it counts degrees, or tenths of a degree")
        }
        // Dividing gives 270.5 for 2705 tenths, where multiplying would be a last digit off.
        let value = count / (1 / scale)
        guard abs(value) <= 720 else { throw ReadFailure("\(count.compact) is no heading") }
        let degrees = (0..<360).contains(value) ? value : (value + 720).truncatingRemainder(dividingBy: 360)
        if let heading, abs((degrees - heading).remainder(dividingBy: 360)) < Self.deadBand { return nil }
        heading = degrees
        return .heading(degrees)
    }
}
