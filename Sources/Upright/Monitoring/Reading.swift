import OrientationCore
import UprightDBus
import UprightProtocol

/// What the daemon says about orientation at one moment.
struct Reading: Equatable, Sendable {
    let device: DeviceOrientation
    let interface: InterfaceOrientation
    let lastRotation: RotationDirection

    /// The device orientation, or while that is unknown, the one that the interface suggests.
    var current: DeviceOrientation { device == .unknown ? DeviceOrientation(interface) : device }

    /// Before the daemon has spoken: the panel as it was built.
    static let natural: Reading = Reading(
        device: .unknown, interface: PanelShape.detect().naturalOrientation, lastRotation: .unknown)
}

extension Reading {
    init(_ state: RotationState) {
        self.init(device: state.device, interface: state.interface, lastRotation: state.lastRotation)
    }

    /// Reads the properties of `org.upright.Rotation1`. Words of a later version count as unknown.
    init(properties: [String: Value]) {
        func word(_ property: Rotation.Property) -> String { properties[property.rawValue]?.asString ?? "" }
        self.init(
            device: DeviceOrientation(rawValue: word(.device)) ?? .unknown,
            interface: InterfaceOrientation(rawValue: word(.interface)) ?? Self.natural.interface,
            lastRotation: RotationDirection(rawValue: word(.lastRotation)) ?? .unknown)
    }
}

/// A reading, and why it may not follow the sensor.
struct SensorUpdate: Sendable {
    var reading: Reading
    var error: OrientationError?
}
