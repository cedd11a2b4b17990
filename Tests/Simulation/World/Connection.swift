import OrientationCore
import UprightDBus
import UprightEngine
import UprightModel

/// A program's connection to the bus: what it has asked for, and what it has heard.
struct Connection {
    let program: Program
    /// Its unique name.
    let name: String
    /// The claims that it has sent and not given up, nor had refused.
    var wanted: Set<Subject> = []
    /// When each claim was granted.
    var granted: [Subject: Instant] = [:]
    /// The last value that was signalled to it alone.
    var heard: [Property: Value] = [:]
    var hasRestricted: Bool = false
    /// The restrictions that it has been granted.
    var restrictions: [CallLedger.Entry] = []
    /// The last `Attitude` that it was sent.
    var attitude: (angles: AttitudeFilter.Angles, time: Instant)?
    /// Whether polkit has ever allowed it a claim.
    var mayClaim: Bool = false

    /// What it believes of a property that is signalled to claimants.
    subscript(property: Property) -> Value { heard[property] ?? property.initialValue }

    var orientation: SensorOrientation? {
        self[.sensor(.orientation)].asString.flatMap(SensorOrientation.init)
    }
}

extension Property {
    /// Whose claimants are sent its changes. Nil if they are broadcast.
    var audience: Subject? {
        switch self {
        case .sensor(.orientation), .sensor(.tilt): .accelerometer
        case .sensor(.lightLevel), .sensor(.lightUnit): .light
        case .sensor(.isNear): .proximity
        case .sensor(.heading): .compass
        case .hinge(.isTabletMode), .hinge(.angle): .hinge
        default: nil
        }
    }
}
