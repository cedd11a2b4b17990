import OrientationCore

/// For a role whose samples are wanted themselves. It gives no reading, and only refuses what cannot be true.
struct SampleValidator: Estimator {
    let kind: SensorKind
    let demand: Demand = .changes(every: .seconds(1))

    func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading? {
        guard kind == .accelerometer, batch.last?.value == .zero else { return nil }
        throw ReadFailure("it reads zero on every axis")
    }
}
