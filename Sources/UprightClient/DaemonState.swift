import OrientationCore
import UprightDBus
import UprightProtocol

/// Why a client does not have what it asked for. `SensorClient` recovers when the cause is gone.
package enum ClientFault: Hashable, Sendable {
    /// No daemon is on the bus.
    case absent
    /// The daemon or the bus has left a call unanswered for `SensorClient.stallTimeout`.
    case stalled
    /// The daemon is iio-sensor-proxy, which has only the sensors.
    case unsupported
    /// Polkit said no.
    case refused(Claim)
    case failed(Claim, BusError)

    /// The claim that was not granted, if the daemon itself is there.
    package var claim: Claim? {
        switch self {
        case .refused(let claim), .failed(let claim, _): claim
        case .absent, .stalled, .unsupported: nil
        }
    }
}

/// What a client knows of the daemon at one moment.
package struct DaemonState: Equatable, Sendable {
    /// The daemon's unique name, or nil until one has answered.
    package var owner: String?
    /// The readings of a sensor that is not in `held` may be old.
    package var sensors: [SensorProxy.Property: Value] = [:]
    /// Nil unless the daemon is uprightd.
    package var rotation: RotationProperties?
    /// As the daemon has it, since the configuration can overrule the shape that is detected.
    package var panel: PanelShape?
    /// The edge of the panel that is up when the case is upright.
    package var panelOrientation: SensorOrientation = .normal
    /// The readings that the daemon has sent, as against those that only stand in until there is one.
    package var signalled: Set<SensorProxy.Property> = []
    package var hinge: HingeProperties = HingeProperties()
    package var held: Set<Claim> = []
    /// The daemon's absence or stall first, then the claims that failed.
    package var faults: [ClientFault] = []

    package init() {}

    package var fault: ClientFault? { faults.first }

    /// The edge at which desktops are to put the picture's top, after the lock and restrictions.
    package var orientation: SensorOrientation? {
        sensors[.orientation]?.asString.flatMap(SensorOrientation.init)
    }

    package var tilt: Tilt? { sensors[.tilt]?.asString.flatMap(Tilt.init) }

    /// Nil until the sensor has given a reading, which is not the same as a dark room.
    package var lightLevel: Double? { reading(.lightLevel)?.asDouble }

    package var isNear: Bool? { reading(.isNear)?.asBool }

    /// iio-sensor-proxy signals only changes, so its first values have to be taken as they are.
    private func reading(_ property: SensorProxy.Property) -> Value? {
        let isReading =
            sensors[property] != property.initialValue || signalled.contains(property) || rotation == nil
        return isReading ? sensors[property] : nil
    }

    package func has(_ kind: SensorKind) -> Bool {
        kind.presence.map { sensors[$0]?.asBool ?? false } ?? hinge.isAvailable
    }

    /// The properties of one sensor that differ from an earlier state's, in the order of the interface.
    package func changes(of kind: SensorKind, since old: DaemonState) -> [SensorProxy.Property] {
        kind.properties.filter { sensors[$0] != old.sensors[$0] }
    }
}

/// The properties of `org.upright.Rotation1`. A word from a later version reads as the default.
package struct RotationProperties: Equatable, Sendable {
    package var device: DeviceOrientation = .unknown
    package var interface: InterfaceOrientation
    package var lastRotation: RotationDirection = .unknown
    package var supported: InterfaceOrientationMask = .all
    package var isLocked: Bool = false
    /// Whether something turns the screen by these properties.
    package var isFollowed: Bool = false

    package init(_ values: [String: Value]) {
        func value(_ property: Rotation.Property) -> Value? { values[property.rawValue] }
        device = value(.device)?.asString.flatMap(DeviceOrientation.init) ?? device
        interface =
            value(.interface)?.asString.flatMap(InterfaceOrientation.init)
            ?? PanelShape.detect().naturalOrientation
        lastRotation = value(.lastRotation)?.asString.flatMap(RotationDirection.init) ?? lastRotation
        supported =
            value(.supported)?.asStrings.map { .init(orientations: $0.compactMap(InterfaceOrientation.init)) }
            ?? supported
        isLocked = value(.isLocked)?.asBool ?? isLocked
        isFollowed = value(.isFollowed)?.asBool ?? isFollowed
    }

    package init(_ state: RotationState) {
        device = state.device
        interface = state.interface
        lastRotation = state.lastRotation
        supported = state.inputs.supported.mask
        isLocked = state.inputs.lock != nil
    }
}
