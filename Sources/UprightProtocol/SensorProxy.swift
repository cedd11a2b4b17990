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

        package var kinds: [SensorKind] { SensorKind.allCases.filter { $0.object == self } }

        package var interface: Interface {
            Interface(
                endpoint.interface,
                methods: kinds.flatMap {
                    [Interface.Member($0.claimMethod), Interface.Member($0.releaseMethod)]
                },
                properties: kinds.flatMap { [$0.presence] + $0.readings }.map {
                    Interface.Field($0.rawValue, $0.initialValue.signature)
                })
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
    package var claimMethod: String { "Claim" + noun }
    package var releaseMethod: String { "Release" + noun }

    package var presence: SensorProxy.Property {
        switch self {
        case .accelerometer: .hasAccelerometer
        case .light: .hasLight
        case .proximity: .hasProximity
        case .compass: .hasCompass
        }
    }

    /// In the order of a signal's keys: some clients read only the first.
    package var readings: [SensorProxy.Property] {
        switch self {
        case .accelerometer: [.orientation, .tilt]
        case .light: [.lightLevel, .lightUnit]
        case .proximity: [.isNear]
        case .compass: [.heading]
        }
    }

    private var noun: String {
        switch self {
        case .accelerometer: "Accelerometer"
        case .light: "Light"
        case .proximity: "Proximity"
        case .compass: "Compass"
        }
    }
}
