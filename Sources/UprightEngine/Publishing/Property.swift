import UprightDBus
import UprightProtocol

/// A property of one of the daemon's interfaces.
package enum Property: Hashable, Sendable {
    case sensor(SensorProxy.Property)
    case rotation(Rotation.Property)
    case hinge(Hinge.Property)

    package static let all: [Property] =
        SensorProxy.Property.allCases.map(sensor) + Rotation.Property.allCases.map(rotation)
        + Hinge.Property.allCases.map(hinge)

    package var name: String {
        switch self {
        case .sensor(let property): property.rawValue
        case .rotation(let property): property.rawValue
        case .hinge(let property): property.rawValue
        }
    }

    package var endpoint: Endpoint {
        switch self {
        case .sensor(.hasCompass), .sensor(.heading): SensorProxy.Object.compass.endpoint
        case .sensor: SensorProxy.Object.main.endpoint
        case .rotation: Rotation.endpoint
        case .hinge(.isChecked): Hinge.calibration
        case .hinge: Hinge.endpoint
        }
    }

    /// Whether it tells of the room or of its user, and so is not for everyone.
    package var isPrivate: Bool {
        switch self {
        case .sensor(.lightLevel), .sensor(.isNear), .sensor(.heading): true
        case .sensor, .rotation, .hinge: false
        }
    }

    /// The value before any reading.
    package var initialValue: Value {
        if case .sensor(let property) = self { property.initialValue } else { Snapshot()[self] ?? .other }
    }
}
