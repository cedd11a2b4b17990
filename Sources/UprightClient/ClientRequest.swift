import OrientationCore
import UprightDBus
import UprightProtocol

/// Something that the daemon holds for a client, until the client releases it or leaves the bus.
package enum Claim: Hashable, Sendable {
    case sensor(SensorKind)
    case hinge
    case samples
    case hingeSamples
    case restriction

    static let all: [Claim] =
        SensorKind.allCases.map(sensor) + [.hinge, .samples, .hingeSamples, .restriction]

    package var action: PolkitAction {
        switch self {
        case .sensor, .hinge: .claimSensor
        case .samples, .hingeSamples: .readMotion
        case .restriction: .controlRotation
        }
    }

    var methods: (object: Endpoint, acquire: String, release: String) {
        switch self {
        case .sensor(let kind): (kind.object.endpoint, kind.claimMethod, kind.releaseMethod)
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
        }
    }
}

/// Everything that a client wants of the daemon.
package struct ClientRequest: Equatable, Sendable {
    package static let allSensors: ClientRequest = ClientRequest(
        claims: SensorKind.allCases.map(Claim.sensor))

    package var claims: [Claim]
    /// The orientations to allow, or nil for no restriction.
    package var restriction: OrientationList?
    package var reason: String

    package init(claims: [Claim] = [], restriction: OrientationList? = nil, reason: String = "") {
        (self.claims, self.restriction, self.reason) = (claims, restriction, reason)
    }

    /// The arguments of the call that makes a claim, or nil if it is not wanted.
    subscript(claim: Claim) -> [Value]? {
        guard claim == .restriction else { return claims.contains(claim) ? [] : nil }
        return restriction.map { [.strings($0.names), .string(reason)] }
    }
}
