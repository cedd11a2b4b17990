import OrientationCore
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

/// `org.upright.Rotation1`: passes calls on to the rotation policy, and signals the outcome.
final class RotationObject: BusObject {
    let path: String = Rotation.endpoint.path
    let interface: Interface = Rotation.interface

    private let policy: RotationPolicy
    private let authority: Authority
    private let connection: Connection
    private var state: RotationState = RotationState()
    private var published: [Rotation.Property: Value] = [:]

    init(policy: RotationPolicy, authority: Authority, server: BusServer) {
        (self.policy, self.authority, connection) = (policy, authority, server.connection)
        for property in Rotation.Property.allCases { published[property] = value(of: property) }
        server.writable.listen { [self] in publish() }
        policy.updates.listen { [self] in
            state = $0.state
            publish()
        }
    }

    func property(_ name: String) -> Value? {
        Rotation.Property(rawValue: name).map(value)
    }

    /// The signals that a call causes go out before its reply.
    func handle(_ call: Call) throws(BusError) {
        guard let method = Rotation.Method(rawValue: call.member) else { return }
        let arguments = try call.arguments(withArraysOfAtMost: Self.namesLimit)
        func ifAllowed(_ proceed: @escaping () throws(BusError) -> Void) {
            authority.authorize(call, for: .controlRotation, then: proceed)
        }
        switch method {
        case .restrict:
            let (orientations, reason) = (try Self.orientations(arguments[0]), arguments[1].asString ?? "")
            ifAllowed { [policy] () throws(BusError) in
                call.reply([.uint32(try policy.restrict(to: orientations, for: call.sender, reason: reason))])
            }
        case .updateRestriction:
            let (cookie, orientations) = (arguments[0].asUInt32 ?? 0, try Self.orientations(arguments[1]))
            ifAllowed { [policy] () throws(BusError) in
                try policy.update(cookie, of: call.sender, to: orientations)
                call.reply()
            }
        case .unrestrict:
            try policy.unrestrict(arguments[0].asUInt32 ?? 0, of: call.sender)
            call.reply()
        case .listRestrictions:
            call.reply([.array(of: Rotation.Restriction.signature, policy.restrictions.map(\.value))])
        case .lock:
            ifAllowed { [policy, connection] in
                policy.lock(by: call.sender) {
                    connection.user(of: call.sender) { policy.identify(call.sender, as: $0) }
                    call.reply()
                }
            }
        case .unlock:
            ifAllowed { [policy] in policy.unlock { call.reply() } }
        }
    }

    /// Broadcasts what has changed. While the bus is behind, changes gather into one signal.
    private func publish() {
        guard !connection.isCongested else { return }
        var changed = Rotation.Property.allCases.filter {
            published.updateValue(value(of: $0), forKey: $0) != value(of: $0)
        }
        // Two turns the same way are two rotations, so each comes with its direction.
        if changed.contains(.device), !changed.contains(.lastRotation) { changed.append(.lastRotation) }
        connection.emitChanges(changed.map { ($0.rawValue, value(of: $0)) }, of: Rotation.endpoint)
    }

    private func value(of property: Rotation.Property) -> Value {
        switch property {
        case .device: .string(state.device.rawValue)
        case .interface: .string(state.interface.rawValue)
        case .lastRotation: .string(state.lastRotation.rawValue)
        case .supported: .strings(state.inputs.supported.mask.names)
        case .isLocked: .bool(state.inputs.lock != nil)
        }
    }
}

/// Reading the arguments.
extension RotationObject {
    /// There are four orientations, but a list may repeat them.
    private static let namesLimit: Int = 64

    private static func orientations(_ value: Value) throws(BusError) -> InterfaceOrientationMask {
        let valid = InterfaceOrientationMask.all.names.alternatives
        var mask: InterfaceOrientationMask = []
        for name in value.asStrings ?? [] {
            guard let orientation = InterfaceOrientation(rawValue: name) else {
                throw BusError(.invalidArguments, "\(name.quoted) is no interface orientation. Use \(valid).")
            }
            mask.insert(InterfaceOrientationMask(orientation))
        }
        guard !mask.isEmpty else {
            throw BusError(.invalidArguments, "Name at least one orientation: \(valid).")
        }
        return mask
    }
}
