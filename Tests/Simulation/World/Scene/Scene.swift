import OrientationCore
import UprightFixtures
import UprightModel

/// The truth that the sensors measure.
struct Scene {
    /// m/s² by which a hand shakes both halves while it moves either.
    private static let tremor: Double = 0.25

    private(set) var stance: Stance = .typing
    /// When the machine came, or will come, into that stance.
    private(set) var arrivalTime: Instant = .distantPast
    /// When it is shaken in that stance.
    private(set) var shaking: ClosedRange<Instant>?
    /// The light level, the raw nearness and the heading.
    private(set) var levels: [Part: Double] = [.light: 200, .proximity: 0, .compass: 90]
    private(set) var levelChanges: [Part: Instant] = [:]

    /// When the last movement began.
    private(set) var startTime: Instant = .distantPast

    private var start: Pose = Stance.typing.pose

    /// When the machine came, or will come, to rest.
    var restingSince: Instant { shaking?.upperBound ?? arrivalTime }

    mutating func move(to new: Stance, during span: ClosedRange<Instant>) {
        start = pose(at: span.lowerBound)
        stance = new
        startTime = span.lowerBound
        arrivalTime = span.upperBound
        shaking = nil
    }

    /// The shaking starts when a movement has ended, and the next movement ends it.
    mutating func shake(for duration: Duration, at now: Instant) {
        let start = max(now, arrivalTime)
        shaking = start...start + duration
    }

    mutating func set(_ part: Part, to level: Double, at now: Instant) {
        levels[part] = level
        levelChanges[part] = now
    }

    func pose(at time: Instant) -> Pose {
        guard time < arrivalTime else { return stance.pose }
        return start.moved(towards: stance.pose, by: max((time - startTime) / (arrivalTime - startTime), 0))
    }

    func isLidClosed(at time: Instant) -> Bool { pose(at: time).hinge < 5 }

    /// When what this part measures last changed, or will have stopped changing.
    func steadySince(for part: Part) -> Instant {
        levels[part] == nil ? restingSince : levelChanges[part] ?? .distantPast
    }

    func value(of part: Part, at time: Instant) -> Vector {
        switch part {
        case .lid, .base:
            let gravity = pose(at: time).gravity(in: part)
            let isShaken = shaking?.contains(time) == true
            guard isShaken || time < arrivalTime else { return gravity }
            // No hand moves a machine and leaves one axis bit for bit the same, as a frozen axis is.
            let held = gravity + .scatter(of: part, at: time, salt: 1) * Self.tremor
            return isShaken ? held + pose(at: time).shake(in: part, at: time) : held
        case .hinge: return Vector(scalar: pose(at: time).hinge.rounded())
        case .light, .proximity, .compass: return Vector(scalar: levels[part] ?? 0)
        }
    }
}

extension Vector {
    /// From -1 to 1 on each axis. It depends on the time alone, so that taking a step out of a script leaves the rest.
    static func scatter(of part: Part, at time: Instant, salt: UInt64 = 0) -> Vector {
        let milliseconds = UInt64(max(time.seconds, 0) * 1000)
        var random = SeededGenerator(
            seed: (milliseconds << 8 | UInt64(part.rawValue) << 4 | salt) &* 1_000_003)
        return Vector(count: 3) { _ in Double.random(in: -1...1, using: &random) }
    }
}
