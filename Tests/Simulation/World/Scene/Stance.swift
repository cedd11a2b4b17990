import Glibc
import OrientationCore
import UprightModel

/// A way to hold the machine. A tablet has only the lid.
package enum Stance: CaseIterable, Sendable {
    case typing, closed, tent, upright, leftUp, rightUp, bottomUp, flat

    var pose: Pose {
        switch self {
        case .typing: Pose(hinge: 110, lid: 110)
        case .closed: Pose(hinge: 0, lid: 0)
        case .tent: Pose(hinge: 300, lid: 240)
        case .upright: Pose(hinge: 360, lid: 110)
        case .leftUp: Pose(hinge: 360, lid: 160, roll: 70)
        case .rightUp: Pose(hinge: 360, lid: 160, roll: -70)
        case .bottomUp: Pose(hinge: 360, lid: 250)
        case .flat: Pose(hinge: 360, lid: 180)
        }
    }

    /// Nil while the screen is level.
    var orientation: SensorOrientation? {
        switch self {
        case .typing, .upright: .normal
        case .tent, .bottomUp: .bottomUp
        case .leftUp: .leftUp
        case .rightUp: .rightUp
        case .closed, .flat: nil
        }
    }
}

/// Angles in degrees.
struct Pose {
    /// From 0, closed, to 360, folded back.
    var hinge: Double
    /// The lid's turn about the hinge, from facing down.
    var lid: Double
    /// How far the hinge is tipped upright.
    var roll: Double = 0

    func moved(towards end: Pose, by share: Double) -> Pose {
        Pose(
            hinge: hinge + (end.hinge - hinge) * share, lid: lid + (end.lid - lid) * share,
            roll: roll + (end.roll - roll) * share)
    }

    /// What a perfect accelerometer in that part reads, in m/s².
    func gravity(in part: Part) -> Vector {
        let pitch = (part == .base ? lid - hinge : lid) * .pi / 180
        let roll = roll * .pi / 180
        return Vector(x: sin(roll), y: -sin(pitch) * cos(roll), z: -cos(pitch) * cos(roll)) * 9.81
    }

    /// What a hard shake adds to that. Both halves are pushed alike, and the lid's chip is also swung about the base's.
    func shake(in part: Part, at time: Instant) -> Vector {
        func wave(_ size: Double, hertz: Double) -> Double { size * sin(2 * .pi * hertz * time.seconds) }
        let pitch = (part == .base ? lid - hinge : lid) * .pi / 180
        let lift = wave(4, hertz: 2.3)
        let push = Vector(x: wave(3, hertz: 1.3), y: -sin(pitch) * lift, z: -cos(pitch) * lift)
        return part == .base ? push : push + Vector(x: wave(5, hertz: 1.9), y: 0, z: wave(9, hertz: 3.1))
    }
}
