import OrientationCore

/// Mounts each sample and classifies it.
struct MotionInterpreter: Interpreter {
    static let rate: Double = OrientationClassifier.fastestRate

    private let matrix: MountMatrix
    private var classifier: OrientationClassifier
    private var posture: Posture?
    private var memory: GravityMemory?

    /// - Parameter gravity: Its size at the last claim, by which a chip that wakes with nonsense is known.
    init(matrix: MountMatrix, sensitivity: Sensitivity, shown: SensorOrientation?, gravity: Double? = nil) {
        self.matrix = matrix
        memory = gravity.map(GravityMemory.init)
        classifier = OrientationClassifier(sensitivity: sensitivity, orientation: shown)
    }

    var isSettled: Bool { classifier.isSettled }
    var gravity: Double? { classifier.gravity }

    func nextSampleTime(after time: Double) -> Double {
        classifier.nextSampleTime
    }

    mutating func add(_ value: Vector, at time: Double) throws(ReadFailure) -> Reading? {
        let acceleration = matrix.apply(to: value)
        let sample = Sample(time: time, acceleration: acceleration)
        guard memory?.admits(sample) ?? true, classifier.add(sample) else {
            throw ReadFailure(
                value == .zero ? "it reads zero on every axis" : "it reads far more than gravity")
        }
        let previous = posture
        posture = Posture(after: previous, classifier: classifier, acceleration: acceleration)
        return posture == previous ? nil : posture.map(Reading.posture)
    }
}
