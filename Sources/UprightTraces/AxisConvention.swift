import OrientationCore

/// The signs that a recording gives gravity. All have x to the right, y to the top and z out of the screen.
package enum AxisConvention: String, CaseIterable, Sendable {
    /// Upright is `y = -g`, and face up is `z = +g`.
    case upright
    /// An axis that points up reads `+g`.
    case android
    /// An axis that points up reads `-g`.
    case ios

    /// The reading with Upright's signs.
    func convert(_ reading: Vector) -> Vector {
        switch self {
        case .upright: reading
        case .android: Vector(x: -reading.x, y: -reading.y, z: reading.z)
        case .ios: Vector(x: reading.x, y: reading.y, z: -reading.z)
        }
    }
}

/// The convention that a trace is read by, and whether anything proves it.
struct Signs {
    let axes: AxisConvention
    let isCertain: Bool

    static func known(_ axes: AxisConvention) -> Signs { Signs(axes: axes, isCertain: true) }
    static func assumed(_ axes: AxisConvention) -> Signs { Signs(axes: axes, isCertain: false) }
}
