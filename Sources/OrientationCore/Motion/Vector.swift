/// An acceleration in the panel axes of iio-sensor-proxy: x to the left, y to the bottom, z out of the screen.
///
/// At rest, the axis that points up reads +g.
///
///     ┌───── top ─────┐     normal     ( 0, -g,  0)
///     │               │     left-up    (+g,  0,  0)
///     │   x ◄───⊙ z   │     bottom-up  ( 0, +g,  0)
///     │         │     │     right-up   (-g,  0,  0)
///     │         ▼ y   │     face-up    ( 0,  0, +g)
///     └───────────────┘
public struct Vector: Hashable, Sendable {
    /// The component towards the panel's left edge.
    public var x: Double
    /// The component towards the panel's bottom edge.
    public var y: Double
    /// The component out of the screen.
    public var z: Double

    /// Creates a vector from its components.
    public init(x: Double, y: Double, z: Double) {
        self.x = x
        self.y = y
        self.z = z
    }
}

extension Vector {
    package static let zero: Vector = Vector(x: 0, y: 0, z: 0)

    package var length: Double { dot(self).squareRoot() }

    /// The component along axis 0, 1 or 2.
    package subscript(axis: Int) -> Double {
        get { axis == 0 ? x : axis == 1 ? y : z }
        set {
            switch axis {
            case 0: x = newValue
            case 1: y = newValue
            default: z = newValue
            }
        }
    }

    package func dot(_ other: Vector) -> Double { x * other.x + y * other.y + z * other.z }

    package func cross(_ other: Vector) -> Vector {
        Vector(x: y * other.z - z * other.y, y: z * other.x - x * other.z, z: x * other.y - y * other.x)
    }

    package static func + (left: Vector, right: Vector) -> Vector {
        Vector(x: left.x + right.x, y: left.y + right.y, z: left.z + right.z)
    }

    package static func - (left: Vector, right: Vector) -> Vector {
        Vector(x: left.x - right.x, y: left.y - right.y, z: left.z - right.z)
    }

    package static func * (vector: Vector, factor: Double) -> Vector {
        Vector(x: vector.x * factor, y: vector.y * factor, z: vector.z * factor)
    }
}
