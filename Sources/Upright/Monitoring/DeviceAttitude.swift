/// How the device is tilted, in whole degrees. Taps on the glass or on a key do not show in it.
public struct DeviceAttitude: Hashable, Sendable {
    /// The direction of up within the screen's plane: 0 with the panel's top edge up, 90 with its left edge up, and
    /// -90 with its right edge up. A level screen keeps its last roll.
    public let roll: Double
    /// 0 when the screen is upright, 90 when it faces up, and -90 when it faces down.
    public let lean: Double
    /// ``roll``, counted from the top of the interface. It is positive when the interface's left side is raised.
    public let interfaceRoll: Double
}

extension DeviceAttitude {
    /// - Parameter top: The edge of the panel at which the interface's top lies.
    init(_ angles: AttitudeFilter.Angles, top: SensorOrientation) {
        let turned = (angles.roll - 90 * Double(top.quarterTurns)).remainder(dividingBy: 360)
        self.init(roll: angles.roll, lean: angles.lean, interfaceRoll: turned == -180 ? 180 : turned + 0)
    }
}
