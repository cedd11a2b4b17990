import OrientationCore
import UprightModel
import UprightProtocol

/// A call on the bus, with its arguments checked. It gets exactly one `Effect.reply`.
package struct MethodCall: Sendable {
    /// Later calls have larger ones.
    package let id: Int
    /// The caller's unique name.
    package let sender: String
    package let request: Request
    /// Whether the caller will wait while polkit asks for a password.
    package let allowsInteraction: Bool

    package init(id: Int, sender: String, request: Request, allowsInteraction: Bool = false) {
        self.id = id
        self.sender = sender
        self.request = request
        self.allowsInteraction = allowsInteraction
    }
}

package enum Request: Sendable {
    case query(Query)
    case claim(Subject)
    case release(Subject)
    /// The caller only looks, so its claims do not mean that the screen follows.
    case declareViewer
    case control(Control)

    /// What polkit must allow.
    var action: PolkitAction? {
        switch self {
        case .claim(let subject): subject.isStream ? .readMotion : .claimSensor
        case .control(.unrestrict), .query, .release, .declareViewer: nil
        case .control: .controlRotation
        }
    }

    /// Whether it reads the light, the nearness or the heading, which only the sensors' own bus name serves.
    var readsSurroundings: Bool {
        switch self {
        case .query(.get(let property)): property.isPrivate
        case .query(.getAll(let properties)): properties.contains(where: \.isPrivate)
        default: false
        }
    }
}

/// A call that changes nothing.
package enum Query: Sendable {
    case get(Property)
    case getAll([Property])
    case listRestrictions
    /// With the readers' figures at the time of the call.
    case listSensors([SensorKey: Activity])
    case getStatus
}

/// A call that changes what the screen shows.
package enum Control: Equatable, Sendable {
    case restrict(OrientationList, reason: String)
    case updateRestriction(cookie: UInt32, OrientationList)
    case unrestrict(cookie: UInt32)
    case reportScreen(SensorOrientation)
    case lock(LockChange)
}

package enum LockChange: Equatable, Sendable {
    /// In the one orientation that the list names, or else as the screen is.
    case lock(OrientationList?)
    case unlock
    /// Unlocks if it is locked, and otherwise does as `lock`.
    case toggle(OrientationList?)
    /// Turns the picture a quarter, and locks it.
    case rotate(RotationDirection)
}

/// What a client can claim.
package enum Subject: Hashable, Sendable, CaseIterable {
    case accelerometer, light, proximity, compass
    /// The accelerometer through `org.upright.Rotation1`, which gives no signals of its own.
    case rotation
    case hinge
    /// Roll and lean.
    case attitude
    case samples, hingeSamples

    /// Whether it is raw motion, which can reveal typing.
    var isStream: Bool { self == .samples || self == .hingeSamples }

    /// The role whose readings it gets.
    var role: Role? {
        switch self {
        case .accelerometer, .rotation, .attitude: .displayAccelerometer
        case .light: .light
        case .proximity: .proximity
        case .compass: .compass
        case .hinge, .samples, .hingeSamples: nil
        }
    }

    package init(_ kind: SensorKind) {
        switch kind {
        case .accelerometer: self = .accelerometer
        case .light: self = .light
        case .proximity: self = .proximity
        case .compass: self = .compass
        case .hinge: self = .hinge
        }
    }
}
