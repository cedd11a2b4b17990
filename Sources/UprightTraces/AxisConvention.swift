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
