import OrientationCore
import UprightDBus
import UprightProtocol

/// Something that the daemon holds for a client, until the client releases it or leaves the bus.
package enum Claim: Hashable, Sendable {
    case sensor(SensorKind)
    /// The accelerometer, for an app: through `org.upright.Rotation1` if that is there.
    case rotation
    /// The stream of roll and lean.
    case attitude
    case hinge
    case samples
    case hingeSamples
    case restriction
    /// The report of which way up the picture really is.
    case screen

    static let all: [Claim] =
        [.screen] + SensorKind.proxied.map(sensor) + [
            .rotation, .attitude, .hinge, .samples, .hingeSamples, .restriction,
        ]

    package var action: PolkitAction {
        switch self {
        case .sensor, .rotation, .attitude, .hinge: .claimSensor
        case .samples, .hingeSamples: .readMotion
        case .restriction, .screen: .controlRotation
        }
    }

    var service: Service { Service(of: methods.object) }

    var methods: (object: Endpoint, acquire: String, release: String?) {
        switch self {
        case .sensor(let kind): (kind.object.endpoint, kind.claimMethod, kind.releaseMethod)
        case .rotation: (Rotation.endpoint, Rotation.Method.claim.rawValue, Rotation.Method.release.rawValue)
        case .attitude:
            (Rotation.endpoint, Rotation.Method.startAttitude.rawValue, Rotation.Method.stopAttitude.rawValue)
        case .hinge: (Hinge.endpoint, Hinge.Method.claim.rawValue, Hinge.Method.release.rawValue)
        case .samples:
            (
                Diagnostics.endpoint, Diagnostics.Method.startSamples.rawValue,
                Diagnostics.Method.stopSamples.rawValue
            )
        case .hingeSamples:
            (
                Diagnostics.endpoint, Diagnostics.Method.startHingeSamples.rawValue,
                Diagnostics.Method.stopHingeSamples.rawValue
            )
        case .restriction:
            (Rotation.endpoint, Rotation.Method.restrict.rawValue, Rotation.Method.unrestrict.rawValue)
        case .screen: (Rotation.endpoint, Rotation.Method.reportScreen.rawValue, nil)
        }
    }
}

/// Everything that a client wants of the daemon.
package struct ClientRequest: Equatable, Sendable {
    package static let allSensors: ClientRequest = ClientRequest(
        claims: SensorKind.proxied.map(Claim.sensor))

    package var claims: [Claim]
    /// The orientations to allow, or nil for no restriction.
    package var restriction: OrientationList?
    package var reason: String
    /// Whether the client turns the screen. Any other is only a viewer. It counts from the first request on.
    package var turnsScreen: Bool = false
    /// The edge at which the picture's top really lies. A report stands until the next.
    package var screen: SensorOrientation?

    package init(claims: [Claim] = [], restriction: OrientationList? = nil, reason: String = "") {
        self.claims = claims
        self.restriction = restriction
        self.reason = reason
    }

    /// The arguments of the call that makes a claim, or nil if it is not wanted.
    subscript(claim: Claim) -> [Value]? {
        switch claim {
        case .restriction: restriction.map { [.strings($0.names), .string(reason)] }
        case .screen: screen.map { [.string($0.rawValue)] }
        default: claims.contains(claim) ? [] : nil
        }
    }
}
