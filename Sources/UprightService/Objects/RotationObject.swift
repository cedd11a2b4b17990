import OrientationCore
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightSettings
import UprightText

/// `org.upright.Rotation1`. The rules are `RotationState`'s; this feeds it and signals the outcome.
final class RotationObject: BusObject {
    let path: String = Rotation.endpoint.path
    let interface: Interface = Rotation.interface

    /// Called when what desktops are told may have changed, other than through the sensor.
    var onChange: () -> Void = {}
    private(set) var state: RotationState = RotationState()
    private(set) var requests: RotationRequests = RotationRequests()

    private let connection: Connection
    private let authority: Authority
    private var detectedPanel: PanelShape?
    private var published: [Rotation.Property: Value] = [:]

    init(on connection: Connection, authority: Authority) {
        self.connection = connection
        self.authority = authority
        for property in Rotation.Property.allCases { published[property] = value(of: property) }
    }

    func property(_ name: String) -> Value? {
        Rotation.Property(rawValue: name).map(value)
    }

    func handle(_ call: Call) throws(BusError) {
        guard let method = Rotation.Method(rawValue: call.member) else { return }
        let arguments = try call.arguments(withArraysOfAtMost: Self.namesLimit)
        switch method {
        case .restrict:
            let (orientations, reason) = (try Self.orientations(arguments[0]), try Self.reason(arguments[1]))
            change(for: call) { requests throws(BusError) in
                [.uint32(try requests.restrict(to: orientations, for: call.sender, reason: reason))]
            }
        case .updateRestriction:
            let (cookie, orientations) = (arguments[0].asUInt32 ?? 0, try Self.orientations(arguments[1]))
            change(for: call) { requests throws(BusError) in
                try requests.update(cookie, of: call.sender, to: orientations)
                return []
            }
        case .unrestrict:
            try requests.unrestrict(arguments[0].asUInt32 ?? 0, of: call.sender)
            resolve()
            call.reply()
        case .listRestrictions:
            call.reply([.array(of: Rotation.Restriction.signature, requests.restrictions.map(\.value))])
        case .lock:
            change(for: call) { [self] requests in
                guard requests.lock == nil else { return [] }
                requests.lock = RotationRequests.Lock(orientation: state.shown)
                identifyLocker(call.sender, in: requests.session)
                return []
            }
        case .unlock:
            change(for: call) { requests in
                requests.lock = nil
                return []
            }
        }
    }

    func follow(_ posture: Posture?) {
        state.update { $0.posture = posture }
        publish()
    }

    func apply(_ settings: Settings) {
        // Asked only until it is known: the read waits for any mode change, and a panel that is off has no modes.
        detectedPanel = detectedPanel ?? .builtIn()
        resolve { inputs in
            inputs.panel = settings.panel ?? detectedPanel ?? .landscape
            inputs.defaults = settings.defaultOrientations
            inputs.allowsOverriding = settings.allowsOverridingDefaults
        }
    }

    func switchTo(_ session: SessionID) {
        requests.session = session
        resolve()
    }

    func forget(session: SessionID) {
        requests.forget(session: session)
        resolve()
    }

    func forget(client: String) {
        if requests.forget(client: client) { resolve() }
    }

    /// Broadcasts what has changed. While the bus is behind, changes gather into one signal.
    func publish() {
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

    /// Makes a change that needs polkit's leave. Its signals go out before the reply.
    private func change(
        for call: Call, _ body: @escaping (inout RotationRequests) throws(BusError) -> [Value]
    ) {
        authority.authorize(call, for: .controlRotation) { [self] () throws(BusError) in
            let answer = try body(&requests)
            resolve()
            call.reply(answer)
        }
    }

    private func identifyLocker(_ client: String, in session: SessionID) {
        connection.user(of: client) { [self] user in
            if requests.session == session { requests.lock?.user = user }
        }
    }

    private func resolve(_ change: (inout RotationState.Inputs) -> Void = { _ in }) {
        let wasConflict = state.inputs.supported.isConflict
        let restrictions = requests.restrictions
        state.update { inputs in
            change(&inputs)
            inputs.restrictions = restrictions.map(\.orientations)
            inputs.lock = requests.lock?.orientation
        }
        if state.inputs.supported.isConflict, !wasConflict {
            let parties = restrictions.suffix(4).map {
                "\($0.owner) (\($0.reason.quoted)) wants \($0.orientations.names.alternatives)"
            }
            Log.warning(
                "No orientation suits every restriction, so the defaults apply: \(parties.joined(separator: "; "))."
            )
        }
        publish()
        onChange()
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

    private static func reason(_ value: Value) throws(BusError) -> String {
        guard let reason = value.asString, reason.utf8.count <= Rotation.reasonLength else {
            throw BusError(.invalidArguments, "The reason is longer than \(Rotation.reasonLength) bytes.")
        }
        return reason
    }
}
