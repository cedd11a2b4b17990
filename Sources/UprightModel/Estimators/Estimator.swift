import OrientationCore

/// Turns samples into readings, and says how soon it wants the next. It reads no clock.
package protocol Estimator: Sendable {
    /// Takes the samples since the last call, oldest first, and returns a reading if there is one to pass on.
    ///
    /// - Throws: If the newest sample cannot be true.
    mutating func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading?

    var demand: Demand { get }

    /// The scale that it has learned from the samples, such as the size of gravity. It outlasts the claim.
    var learnedScale: Double? { get }
}

extension Estimator {
    package var learnedScale: Double? { nil }
}

extension Sensor {
    /// The samples a second that the chip must be able to give.
    package var neededRate: Double {
        switch kind {
        case .accelerometer: OrientationClassifier.fastestRate
        case .light: 2
        case .proximity: 1 / ProximityEstimator.interval.seconds
        case .hinge: 10
        case .compass: 1 / HeadingEstimator.usualInterval.seconds
        }
    }
}

extension ReadOrder {
    package func makeEstimator(learnedScale: Double?) -> any Estimator {
        switch sensor.kind {
        case .hinge:
            SampleValidator(kind: .hinge)
        case .accelerometer where role == .baseAccelerometer:
            SampleValidator(kind: .accelerometer)
        case .accelerometer:
            MotionEstimator(
                matrix: sensor.mounting?.matrix ?? .identity, sensitivity: sensor.sensitivity,
                shown: previous?.posture?.orientation, gravity: learnedScale)
        case .light:
            LightEstimator(
                filter: LightFilter(smoothing: sensor.smoothing, previous: previous?.lightLevel),
                interval: sensor.interval ?? LightEstimator.usualInterval, distrustsZero: followsResume)
        case .proximity:
            ProximityEstimator(threshold: sensor.threshold ?? .infinity)
        case .compass:
            HeadingEstimator(
                interval: sensor.interval ?? HeadingEstimator.usualInterval,
                degreesPerUnit: sensor.degreesPerUnit, learnedScale: learnedScale)
        }
    }
}
