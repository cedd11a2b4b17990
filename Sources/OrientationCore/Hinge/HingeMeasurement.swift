/// One measurement of the hinge's angle, with its error bar. Angles are in degrees.
struct HingeMeasurement: Sendable {
    /// From 0, closed, to 360, folded back.
    var angle: Double
    /// How far off the angle may be on sound chips.
    var error: Double
    /// The same, allowing for every fault that is suspected. Tablet mode has to clear this one.
    var worstError: Double
    /// How much the machine is being shaken or swung, from 0 to 1.
    var shaking: Double = 0
    /// How far the screen faces the ceiling, from -1 to 1. Nil from a sensor that tells 0° from 360° itself.
    var screenLift: Double?
    /// How far the base is turned about the hinge from keys up, or 0 if that is not known.
    var basePitch: Double = 0
    /// Whether one of two accelerometers has kept its reading while the other moved.
    var stillHalf: StillHalfWatch.Verdict = .sound
    /// Whether sound sensors would give this only for a moment, as in a knock.
    var isSuspect: Bool
    /// Whether both halves are moving.
    var isHandled: Bool = false
    /// Whether shaking of the whole machine explains the suspect measurements of late.
    var isShakenWhole: Bool = false

    /// The difference between two angles, the short way round: from -180 to 180.
    static func turn(from start: Double, to end: Double) -> Double {
        (end - start).remainder(dividingBy: 360)
    }
}
