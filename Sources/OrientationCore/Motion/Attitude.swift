import Glibc

/// The direction of "up" as two angles, in degrees.
package struct Attitude: Sendable {
    /// Clockwise from ``SensorOrientation/normal`` within the screen's plane, -180 to 180.
    package let roll: Double
    /// 0 is upright, 90 face up and -90 face down.
    package let lean: Double

    package init(up: Vector) {
        roll = atan2(up.x, -up.y) * 180 / .pi
        lean = atan2(up.z, (up.x * up.x + up.y * up.y).squareRoot()) * 180 / .pi
    }

    var nearest: SensorOrientation { SensorOrientation(quarterTurns: Int((roll / 90).rounded())) }

    /// Whether the screen is too level to have an upper edge.
    package var isFlat: Bool { abs(lean) > Tuning.flatLean }

    var isLying: Bool { abs(lean) > Tuning.lyingLean }

    /// The roll away from an orientation, 0 to 180.
    func distance(from orientation: SensorOrientation) -> Double {
        let difference = abs(roll - 90 * Double(orientation.quarterTurns))
        return abs(difference > 180 ? difference - 360 : difference)
    }
}
