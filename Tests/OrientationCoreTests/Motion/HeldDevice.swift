import Glibc
import OrientationCore
import UprightFixtures

/// A device that a test moves about, and the classifier that reads it.
struct HeldDevice {
    var classifier: OrientationClassifier
    var time: Double = 0
    /// Samples a second. Without one, the device is read at the classifier's own pace.
    var rate: Double?
    /// The standard deviation on each axis, in multiples of gravity.
    var noise: Double = 0
    /// Measurements a second. Without one, every read is a new measurement.
    var chipRate: Double?
    /// Counts for each g. Without any, the readings are not rounded.
    var resolution: Double?
    var gravity: Double = 9.81
    var generator: SeededGenerator = SeededGenerator(seed: 1)
    private(set) var reads: Int = 0
    private(set) var orientations: [SensorOrientation] = []
    private(set) var tilts: [Tilt] = []
    /// When the orientation last changed.
    private(set) var turnedAt: Double = 0
    private var register: (number: Double, value: Vector)?

    init(sensitivity: Sensitivity = .balanced, rate: Double? = nil, noise: Double = 0) {
        classifier = OrientationClassifier(sensitivity: sensitivity)
        self.rate = rate
        self.noise = noise
    }

    /// Follows a path, which gives the acceleration for the seconds since it began.
    mutating func move(for seconds: Double, along path: (Double) -> Vector) {
        let start = time
        while time < start + seconds {
            read(measure(path(time - start)))
            time = rate.map { time + 1 / $0 } ?? classifier.nextSampleTime
        }
    }

    /// What the chip's register holds.
    private mutating func measure(_ exact: Vector) -> Vector {
        let number = chipRate.map { (time * $0).rounded(.down) } ?? .nan
        if let register, register.number == number { return register.value }
        var value = exact + generator.vector(within: noise * 3.0.squareRoot())
        if let resolution {
            for axis in 0..<3 { value[axis] = (value[axis] * resolution).rounded() / resolution }
        }
        register = (number, value)
        return value
    }

    mutating func hold(_ pose: Vector, for seconds: Double) {
        move(for: seconds) { _ in pose }
    }

    /// Rocks on a diagonal, whose fast reads show how quick the chip is, and then stands still.
    mutating func rockAndRest() {
        hold(.pose(roll: 0), for: 2)
        move(for: 10) { .pose(roll: 35 + 18 * sin(8 * $0), lean: 0) }
        hold(.pose(roll: 0), for: 20)
    }

    /// Turns as a hand does, with the least jerk, and then holds still for two seconds.
    mutating func turn(from start: Double, to end: Double, in seconds: Double) {
        move(for: seconds + 2) { elapsed in
            let part = min(elapsed / seconds, 1)
            let done = pow(part, 3) * (10 - 15 * part + 6 * part * part)
            return .pose(roll: start + (end - start) * done)
        }
    }

    /// Acts as the daemon does for a hub that reports once. Returns the number of repeats.
    @discardableResult
    mutating func report(_ pose: Vector) -> Int {
        read(pose)
        for repeats in 0..<1000 {
            if classifier.isSettled { return repeats }
            time = classifier.nextSampleTime
            read(pose)
        }
        return .max
    }

    @discardableResult
    mutating func read(_ acceleration: Vector) -> Bool {
        let wasUsed = classifier.add(Sample(time: time, acceleration: acceleration * gravity))
        reads += 1
        if let orientation = classifier.orientation, orientation != orientations.last {
            orientations.append(orientation)
            turnedAt = time
        }
        if let tilt = classifier.tilt, tilt != tilts.last { tilts.append(tilt) }
        return wasUsed
    }
}

extension Vector {
    /// Gravity's direction for a roll clockwise from normal and a lean back from upright, in degrees.
    static func pose(roll: Double, lean: Double = 30) -> Vector {
        let (roll, lean) = (roll * .pi / 180, lean * .pi / 180)
        return Vector(x: sin(roll) * cos(lean), y: -cos(roll) * cos(lean), z: sin(lean))
    }
}

extension SeededGenerator {
    mutating func vector(within limit: Double) -> Vector {
        Vector(
            x: .random(in: -limit...limit, using: &self), y: .random(in: -limit...limit, using: &self),
            z: .random(in: -limit...limit, using: &self))
    }
}
