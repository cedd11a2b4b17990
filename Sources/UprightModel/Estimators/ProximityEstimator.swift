/// Compares raw values with a threshold.
struct ProximityEstimator: Estimator {
    /// The screen must go dark within 200 ms of reaching the ear.
    static let interval: Duration = .milliseconds(100)
    /// Far again under this share of the threshold, so that noise cannot make the screen flicker.
    private static let hysteresis: Double = 0.9

    let threshold: Double
    var isNear: Bool?

    var demand: Demand { .changes(every: Self.interval) }

    mutating func add(_ batch: [SensorSample]) -> Reading? {
        guard let value = batch.last?.value.x else { return nil }
        let near = value >= threshold * (isNear == true ? Self.hysteresis : 1)
        defer { isNear = near }
        return near == isNear ? nil : .proximity(isNear: near)
    }
}
