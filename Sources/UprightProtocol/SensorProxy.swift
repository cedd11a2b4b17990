import OrientationCore
import UprightDBus

/// `net.hadess.SensorProxy`, the interface that desktops use.
package enum SensorProxy {
    package static let busName: String = "net.hadess.SensorProxy"
    /// The orientation or tilt before any reading.
    package static let undefined: String = "undefined"
    /// The heading before any reading.
    package static let unknownHeading: Double = -1

    /// The service's two objects.
    package enum Object: CaseIterable, Sendable {
        case main, compass

        package var endpoint: Endpoint {
            switch self {
            case .main: Endpoint(name: busName, path: "/net/hadess/SensorProxy", interface: busName)
            case .compass:
                Endpoint(
                    name: busName, path: "/net/hadess/SensorProxy/Compass", interface: busName + ".Compass")
            }
        }

        package var kinds: [SensorKind] { SensorKind.proxied.filter { $0.object == self } }

        package var interface: Interface {
            Interface(
                endpoint.interface,
                methods: kinds.flatMap { [.init($0.claimMethod), .init($0.releaseMethod)] },
                properties: kinds.flatMap(\.properties).map { .init($0.rawValue, $0.initialValue.signature) })
        }
    }

    package enum Property: String, CaseIterable, Sendable {
        case hasAccelerometer = "HasAccelerometer"
        case orientation = "AccelerometerOrientation"
        case tilt = "AccelerometerTilt"
        case hasLight = "HasAmbientLight"
        case lightUnit = "LightLevelUnit"
        case lightLevel = "LightLevel"
        case hasProximity = "HasProximity"
        case isNear = "ProximityNear"
        case hasCompass = "HasCompass"
        case heading = "CompassHeading"

        /// The value without a sensor.
        package var initialValue: Value {
            switch self {
            case .hasAccelerometer, .hasLight, .hasProximity, .hasCompass, .isNear: .bool(false)
            case .orientation, .tilt: .string(undefined)
            case .lightUnit: .string(LightUnit.lux.rawValue)
            case .lightLevel: .double(0)
            case .heading: .double(unknownHeading)
            }
        }
    }
}

/// The members of `net.hadess.SensorProxy` that belong to each kind of sensor.
extension SensorKind {
    package var object: SensorProxy.Object { self == .compass ? .compass : .main }
    package var claimMethod: String { "Claim" + methodSuffix }
    package var releaseMethod: String { "Release" + methodSuffix }
    package var properties: [SensorProxy.Property] { (presence.map { [$0] } ?? []) + readings }

    /// Nil for the hinge, which has an interface of its own.
    package var presence: SensorProxy.Property? {
        switch self {
        case .accelerometer: .hasAccelerometer
        case .light: .hasLight
        case .proximity: .hasProximity
        case .compass: .hasCompass
        case .hinge: nil
        }
    }

    /// In the order of a signal's keys: some clients read only the first.
    package var readings: [SensorProxy.Property] {
        switch self {
        case .accelerometer: [.orientation, .tilt]
        case .light: [.lightLevel, .lightUnit]
        case .proximity: [.isNear]
        case .compass: [.heading]
        case .hinge: []
        }
    }

    private var methodSuffix: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}
