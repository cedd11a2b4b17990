import OrientationCore

/// Applies the mount matrix to each sample, and classifies it.
package struct MotionEstimator: Estimator {
    package private(set) var demand: Demand = .samples(
        every: Duration(seconds: 1 / OrientationClassifier.fastestRate))

    private let matrix: MountMatrix
    private var classifier: OrientationClassifier
    private var posture: Posture?
    private var reported: Posture?

    /// - Parameter gravity: Its size at the last claim, to recognise a chip that wakes with nonsense.
    package init(
        matrix: MountMatrix, sensitivity: Sensitivity, shown: SensorOrientation?, gravity: Double? = nil
    ) {
        self.matrix = matrix
        classifier = OrientationClassifier(sensitivity: sensitivity, orientation: shown, gravity: gravity)
    }

    package var learnedScale: Double? { classifier.gravity }

    package mutating func add(_ batch: [SensorSample]) throws(ReadFailure) -> Reading? {
        guard let newest = batch.last, newest.origin != .unconfirmed else { return nil }
        for sample in batch.dropLast() { _ = classify(sample, isNewest: false) }
        let isValid = classify(newest, isNewest: true)
        // A refused sample sets the demand too, since more of it may prove to be a new size of gravity.
        let interval = Instant(seconds: classifier.nextSampleTime) - newest.time
        demand = Demand(every: interval, needsRepeats: !classifier.isSettled)
        guard isValid else {
            throw ReadFailure(
                newest.value == .zero
                    ? "it reads zero on every axis" : "it reads far more than gravity")
        }
        defer { reported = posture }
        return posture == reported ? nil : posture.map(Reading.posture)
    }

    /// Returns false for a failed read.
    private mutating func classify(_ raw: SensorSample, isNewest: Bool) -> Bool {
        let sample = Sample(time: raw.time.seconds, acceleration: matrix.apply(to: raw.value))
        guard classifier.add(sample, isMeasured: raw.origin == .measured, isNewest: isNewest) else {
            return false
        }
        posture = Posture(after: posture, classifier: classifier, acceleration: sample.acceleration)
        return true
    }
}
