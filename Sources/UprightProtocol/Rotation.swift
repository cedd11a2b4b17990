import OrientationCore
import UprightDBus
import UprightLinux

/// `org.upright.Rotation1`: orientation, lock and restrictions for apps.
package enum Rotation {
    package static let busName: String = "org.upright.Rotation1"
    package static let endpoint: Endpoint = Endpoint(
        name: busName, path: "/org/upright/Rotation1", interface: busName)

    /// Restrictions that one connection may hold.
    package static let restrictionsPerClient: Int = 32
    /// Restrictions that may be made in one login session.
    package static let restrictionsPerSession: Int = 1024
    /// Bytes of UTF-8 in a restriction's reason.
    package static let reasonLength: Int = Call.stringLimit
    package static let attitudeSignal: String = "Attitude"
    /// Its signals in a second, at most.
    package static let attitudeRate: Double = 30

    package enum Property: String, CaseIterable, Sendable {
        case device = "DeviceOrientation"
        case interface = "InterfaceOrientation"
        case lastRotation = "LastRotation"
        case supported = "SupportedOrientations"
        case isLocked = "Locked"
        case isFollowed = "Followed"

        fileprivate var type: String {
            switch self {
            case .device, .interface, .lastRotation: "s"
            case .supported: "as"
            case .isLocked, .isFollowed: "b"
            }
        }
    }

    package enum Method: String, CaseIterable, Sendable {
        case claim = "Claim"
        case release = "Release"
        case restrict = "Restrict"
        case updateRestriction = "UpdateRestriction"
        case unrestrict = "Unrestrict"
        case listRestrictions = "ListRestrictions"
        case lock = "Lock"
        case lockTo = "LockTo"
        case unlock = "Unlock"
        case toggleLock = "ToggleLock"
        case rotate = "Rotate"
        case reportScreen = "ReportScreen"
        case startAttitude = "StartAttitude"
        case stopAttitude = "StopAttitude"

        fileprivate var member: Interface.Member {
            let cookie = Interface.Field("cookie", "u")
            let orientations = Interface.Field("orientations", "as")
            let orientation = Interface.Field("orientation", "s")
            return switch self {
            case .restrict: .init(rawValue, inputs: [orientations, .init("reason", "s")], outputs: [cookie])
            case .updateRestriction: .init(rawValue, inputs: [cookie, orientations])
            case .unrestrict: .init(rawValue, inputs: [cookie])
            case .listRestrictions:
                .init(rawValue, outputs: [.init("restrictions", "a" + Restriction.signature)])
            case .lockTo, .reportScreen: .init(rawValue, inputs: [orientation])
            case .toggleLock: .init(rawValue, inputs: [orientation], outputs: [.init("locked", "b")])
            case .rotate: .init(rawValue, inputs: [.init("direction", "s")])
            case .claim, .release, .lock, .unlock, .startAttitude, .stopAttitude: .init(rawValue)
            }
        }
    }

    package static let interface: Interface = Interface(
        busName, methods: Method.allCases.map(\.member),
        signals: [Interface.Member(attitudeSignal, outputs: [.init("roll", "d"), .init("lean", "d")])],
        properties: Property.allCases.map { Interface.Field($0.rawValue, $0.type) })

    /// One row of `ListRestrictions`.
    package struct Restriction: Equatable, Sendable {
        package static let signature: String = "(usass)"

        package var cookie: UInt32
        /// The holder's unique name.
        package var owner: String
        package var orientations: InterfaceOrientationMask
        package var reason: String

        package init(cookie: UInt32, owner: String, orientations: InterfaceOrientationMask, reason: String) {
            self.cookie = cookie
            self.owner = owner
            self.orientations = orientations
            self.reason = reason
        }

        package init?(_ value: Value) {
            guard let fields = value.asList, fields.count == 4, let cookie = fields[0].asUInt32,
                let owner = fields[1].asString, let names = fields[2].asStrings,
                let reason = fields[3].asString
            else { return nil }
            let orientations = InterfaceOrientationMask(
                orientations: names.compactMap(InterfaceOrientation.init))
            self.init(cookie: cookie, owner: owner, orientations: orientations, reason: reason)
        }

        package var value: Value {
            .structure([.uint32(cookie), .string(owner), .strings(orientations.names), .string(reason)])
        }
    }
}

extension AttitudeFilter.Angles {
    package init?(_ arguments: [Value]) {
        guard arguments.count == 2, let roll = arguments[0].asDouble, let lean = arguments[1].asDouble else {
            return nil
        }
        self.init(roll: roll, lean: lean)
    }

    /// Those of the signal `Attitude`.
    package var arguments: [Value] { [.double(roll), .double(lean)] }
}

extension PanelShape {
    /// The shape of this machine's built-in panel, or landscape if it has none.
    package static func detect() -> PanelShape {
        BuiltInDisplay.find().map { PanelShape(width: $0.width, height: $0.height) } ?? .landscape
    }
}
