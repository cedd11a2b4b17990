import OrientationCore
import UprightDBus
import UprightModel
import UprightProtocol

/// All that the daemon publishes, at one moment. `Get` reads it, and signals are its difference from the last.
struct Snapshot: Equatable, Sendable {
    var hasAccelerometer: Bool = false
    /// Whether the accelerometer has been read since it was last opened, or there is none.
    var isAccelerometerReady: Bool = true
    /// What desktops are to show, after the lock and restrictions.
    var orientation: SensorOrientation?
    var tilt: Tilt?
    var hasLight: Bool = false
    var lightLevel: Double?
    var lightUnit: LightUnit = .lux
    var hasProximity: Bool = false
    var isNear: Bool?
    var hasCompass: Bool = false
    var heading: Double?

    var device: DeviceOrientation = .unknown
    var interface: InterfaceOrientation = PanelShape.landscape.naturalOrientation
    var lastRotation: RotationDirection = .unknown
    var supported: InterfaceOrientationMask = .all
    var isLocked: Bool = false
    var isFollowed: Bool = false

    var hinge: HingeProperties = HingeProperties()

    init() {}

    init(rotation: RotationState, sensors: SensorTable, hinge: HingeProperties) {
        let accelerometer = sensors[.displayAccelerometer]
        hasAccelerometer = accelerometer.sensor != nil
        isAccelerometerReady = accelerometer.isReady
        orientation = rotation.published
        tilt = accelerometer.reading?.posture?.tilt

        let light = sensors[.light]
        hasLight = light.sensor != nil
        lightLevel = light.reading?.lightLevel
        lightUnit = light.lightUnit
        hasProximity = sensors[.proximity].sensor != nil
        isNear = sensors[.proximity].isNear
        hasCompass = sensors[.compass].sensor != nil
        if case .heading(let degrees) = sensors[.compass].reading { heading = degrees }

        device = rotation.device
        interface = rotation.interface
        lastRotation = rotation.lastRotation
        supported = rotation.inputs.supported.mask
        isLocked = rotation.inputs.lock != nil
        self.hinge = hinge
    }

    /// Nil for a reading that no sensor has given.
    subscript(property: Property) -> Value? {
        switch property {
        case .sensor(.hasAccelerometer): .bool(hasAccelerometer)
        case .sensor(.orientation):
            (orientation?.rawValue ?? tilt.map { _ in SensorProxy.undefined }).map(Value.string)
        case .sensor(.tilt): tilt.map { .string($0.rawValue) }
        case .sensor(.hasLight): .bool(hasLight)
        case .sensor(.lightLevel): lightLevel.map(Value.double)
        case .sensor(.lightUnit): lightLevel == nil && lightUnit == .lux ? nil : .string(lightUnit.rawValue)
        case .sensor(.hasProximity): .bool(hasProximity)
        case .sensor(.isNear): isNear.map(Value.bool)
        case .sensor(.hasCompass): .bool(hasCompass)
        case .sensor(.heading): heading.map(Value.double)
        case .rotation(.device): .string(device.rawValue)
        case .rotation(.interface): .string(interface.rawValue)
        case .rotation(.lastRotation): .string(lastRotation.rawValue)
        case .rotation(.supported): .strings(supported.names)
        case .rotation(.isLocked): .bool(isLocked)
        case .rotation(.isFollowed): .bool(isFollowed)
        case .hinge(let property): hinge[property]
        }
    }
}
