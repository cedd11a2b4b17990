import Glibc
import OrientationCore
import UprightLinux
import UprightModel

/// A tablet in someone's hands, turned clockwise a quarter at a time, for ever.
struct SimulatedMotion: PolledHandle {
    /// The simulation starts at the first claim, and goes on between claims.
    static let origin: Double = Uptime.now

    private static let holdDuration: Double = 2
    private static let turnDuration: Double = 0.8
    /// Radians back from upright.
    private static let lean: Double = 0.5
    private static let gravity: Double = 9.80665
    /// The tremor of a hand, in m/s².
    private static let tremor: ClosedRange<Double> = -0.15...0.15

    func value() -> Vector {
        Self.acceleration(after: max(0, Uptime.now - Self.origin))
            + Vector(count: 3) { _ in .random(in: Self.tremor) }
    }

    static func acceleration(after elapsed: Double) -> Vector {
        let cycle = holdDuration + turnDuration
        let turns = (elapsed / cycle).rounded(.down)
        let part = max(0, elapsed - turns * cycle - holdDuration) / turnDuration
        // People move with the least jerk.
        let progress = part * part * part * (10 - 15 * part + 6 * part * part)
        let roll = (turns + progress) * .pi / 2
        return Vector(x: sin(roll) * cos(lean), y: -cos(roll) * cos(lean), z: sin(lean)) * gravity
    }
}
