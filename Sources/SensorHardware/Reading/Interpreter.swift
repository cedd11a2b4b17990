import OrientationCore
import Text

/// What a sensor has to tell its claimants.
package enum Reading: Equatable, Sendable {
    case posture(Posture)
    case light(Double)
    case proximity(isNear: Bool)
    case heading(Double)
}

/// Turns one kind's samples into readings, and sets the pace.
protocol Interpreter<Value> {
    associatedtype Value: Measurement

    /// The samples a second that a chip must be able to give.
    static var rate: Double { get }

    /// Returns a reading if there is one to pass on. Throws for a value that cannot be true.
    mutating func add(_ value: Value, at time: Double) throws(ReadFailure) -> Reading?

    /// When to read again, given that the last sample was at `time`.
    func nextSampleTime(after time: Double) -> Double

    /// Whether the same value again would give no reading.
    var isSettled: Bool { get }

    /// The size of gravity, for an accelerometer.
    var gravity: Double? { get }
}

extension Interpreter {
    var isSettled: Bool { true }
    var gravity: Double? { nil }
}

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

struct LightInterpreter: Interpreter {
    static let rate: Double = 2
    /// Some chips freeze when read faster than twice a second.
    static let interval: Double = 0.52
    /// Direct sunlight is about 100,000 lux. An offset can leave darkness just under zero.
    private static let possible: ClosedRange<Double> = -1...10_000_000

    var filter: LightFilter
    let interval: Double

    var isSettled: Bool { filter.isSettled }

    func nextSampleTime(after time: Double) -> Double {
        time + interval
    }

    mutating func add(_ value: Double, at time: Double) throws(ReadFailure) -> Reading? {
        guard Self.possible.contains(value) else { throw ReadFailure("\(value.compact) is no light level") }
        return filter.add(max(0, value), at: time).map(Reading.light)
    }
}

struct ProximityInterpreter: Interpreter {
    /// The screen must go dark within 200 ms of reaching the ear.
    static let rate: Double = 10
    /// Far again under this share of the threshold, so that noise cannot make the screen flicker.
    private static let release: Double = 0.9

    private let threshold: Double
    private var isNear: Bool?

    init(threshold: Double) {
        self.threshold = threshold
    }

    func nextSampleTime(after time: Double) -> Double {
        time + 1 / Self.rate
    }

    mutating func add(_ value: Double, at time: Double) -> Reading? {
        let near = value >= threshold * (isNear == true ? Self.release : 1)
        defer { isNear = near }
        return near == isNear ? nil : .proximity(isNear: near)
    }
}

struct HeadingInterpreter: Interpreter {
    static let rate: Double = 4
    /// Degrees. No compass in a laptop or a phone is truer than this.
    private static let deadBand: Double = 0.5

    private let interval: Double
    private var heading: Double?

    init(interval: Double) {
        self.interval = interval
    }

    func nextSampleTime(after time: Double) -> Double {
        time + interval
    }

    mutating func add(_ value: Double, at time: Double) throws(ReadFailure) -> Reading? {
        guard abs(value) <= 720 else { throw ReadFailure("\(value.compact) is no heading") }
        let degrees = (0..<360).contains(value) ? value : (value + 720).truncatingRemainder(dividingBy: 360)
        if let heading, abs((degrees - heading).remainder(dividingBy: 360)) < Self.deadBand { return nil }
        heading = degrees
        return .heading(degrees)
    }
}
