import UprightDBus

/// One of the daemon's names. Each has a connection of its own, because a sandbox grants a whole connection.
///
/// The daemon takes them in this order, so that a client which sees one can count on those before it.
package enum Service: CaseIterable, Sendable {
    case hinge, rotation, sensors

    /// The service that an object belongs to.
    package init(of object: Endpoint) {
        self = Self.allCases.first { $0.busName == object.name } ?? .sensors
    }

    package var busName: String {
        switch self {
        case .hinge: Hinge.busName
        case .rotation: Rotation.busName
        case .sensors: SensorProxy.busName
        }
    }

    package var objects: [(endpoint: Endpoint, interface: Interface)] {
        switch self {
        case .hinge: [(Hinge.endpoint, Hinge.interface), (Hinge.calibration, Hinge.calibrationInterface)]
        case .rotation:
            [(Rotation.endpoint, Rotation.interface), (Diagnostics.endpoint, Diagnostics.interface)]
        case .sensors: SensorProxy.Object.allCases.map { ($0.endpoint, $0.interface) }
        }
    }
}
