import Glibc
import OrientationCore

/// Works out the mount matrix from readings in the chip's own axes, as the owner goes through the poses.
///
/// Each pose shows which of the chip's six half-axes points up. Three poses fix the matrix, and the
/// fourth checks them.
struct Calibration {
    /// Why the pose has not been taken yet.
    enum Wait: Equatable {
        case noSample
        /// The device may just be lying as it was when the command was typed.
        case untouched
        case moving
        /// No axis of the chip is near the vertical.
        case askew
        case sameAs(step: Int)
        /// How much of the time to keep still has passed, 0 to 1.
        case steadying(Double)
    }

    enum Progress: Equatable {
        case waiting(Wait)
        /// The pose is taken, and `step` is the next.
        case taken
        case finished(MountMatrix)
    }

    /// Two poses that no mounting explains. Steps count from 0.
    struct Contradiction: Error, Equatable, CustomStringConvertible {
        let earlier: Int
        let later: Int

        var description: String {
            let (one, other) = (poses[earlier], poses[later])
            let (wanted, found) =
                one.reading.dot(other.reading) == 0 ? ("quarter", "half") : ("half", "quarter")
            return "the poses contradict each other. Step \(earlier + 1) (\(one.name)) and step \(later + 1) "
                + "(\(other.name)) should be a \(wanted) turn apart, and were a \(found) turn apart."
        }
    }

    /// The text is sideways in the second and third. Turning back to read it repeats the first, and does no harm.
    static let poses: [Pose] = [.topUp, .leftUp, .rightUp, .faceUp]
    /// Seconds to keep still: longer than a pause in the middle of a turn.
    static let holdTime: Double = 1.5
    /// The cosine of 30°. A laptop's lid leans back by less, and the next axis is still twice as far.
    private static let nearAxis: Double = cos(30 * Double.pi / 180)
    /// The cosine of 20°, which typing on the device does not tip it by.
    private static let untouched: Double = cos(20 * Double.pi / 180)

    private var stillness: Stillness = Stillness()
    private var start: Vector?
    /// Whether the device has been moved, or the owner has said that it need not be.
    private(set) var isBegun: Bool = false
    /// The half-axis that was up in each pose so far.
    private var axes: [Vector] = []

    /// The index of the pose that is wanted.
    var step: Int { axes.count }

    mutating func add(_ chip: Vector, at time: Double) {
        stillness.add(chip, at: time)
        start = start ?? stillness.direction
        if let start, let now = stillness.direction, now.dot(start) < Self.untouched { isBegun = true }
    }

    /// The owner says that the device is in the first pose already.
    mutating func begin(at time: Double) {
        if !isBegun { stillness.restart(at: time) }
        isBegun = true
    }

    /// Takes the pose if it is time to. Not to be asked again after `finished`.
    mutating func advance(to time: Double) throws(Contradiction) -> Progress {
        guard let direction = stillness.direction else { return .waiting(.noSample) }
        guard isBegun else { return .waiting(.untouched) }
        let held = stillness.duration(at: time) / Self.holdTime
        let axis = Pose(nearestTo: direction).reading
        guard held >= 0.25 else { return .waiting(.moving) }
        if let earlier = axes.firstIndex(of: axis) { return .waiting(.sameAs(step: earlier)) }
        guard axis.dot(direction) >= Self.nearAxis else { return .waiting(.askew) }
        guard held >= 1 else { return .waiting(.steadying(held)) }

        for (earlier, other) in axes.enumerated()
        where other.dot(axis) != Self.poses[earlier].reading.dot(Self.poses[step].reading) {
            throw Contradiction(earlier: earlier, later: step)
        }
        axes.append(axis)
        guard step == Self.poses.count else { return .taken }
        return .finished(MountMatrix(x: axes[1], y: .zero - axes[0], z: axes[3]))
    }
}
