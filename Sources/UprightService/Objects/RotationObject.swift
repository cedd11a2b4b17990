import OrientationCore
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

/// `org.upright.Rotation1`: passes calls on to the rotation policy, and signals the outcome.
final class RotationObject: BusObject {
    let path: String = Rotation.endpoint.path
    let interface: Interface = Rotation.interface

    private let claims: ClaimHandler
    private let policy: RotationPolicy
    private let authority: Authority
    private let connection: Connection
    private var state: RotationState = RotationState()
    private var published: [Rotation.Property: Value] = [:]

    init(policy: RotationPolicy, claims: ClaimHandler, authority: Authority, server: BusServer) {
        self.claims = claims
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
        case .claim:
            claims.claim(call)
        case .release:
            claims.release(call)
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
            ifAllowed { [self] in policy.lock { self.answerLock(call, noteUser: $0) } }
        case .lockTo:
            let word = try Self.word(arguments[0].asString ?? "", among: Self.singleWords)
            ifAllowed { [self] in policy.lock(to: word) { self.answerLock(call, noteUser: $0) } }
        case .unlock:
            ifAllowed { [policy] in policy.unlock { call.reply() } }
        }
    }

    private func answerLock(_ call: Call, noteUser: @escaping (UInt32?) -> Void) {
        connection.user(of: call.sender, completion: noteUser)
        call.reply()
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
    private static let singleWords: [(word: String, list: OrientationList)] = OrientationList.words.filter {
        $0.list.names.count == 1
    }

    private static func orientations(_ value: Value) throws(BusError) -> OrientationList {
        var list = OrientationList()
        for name in value.asStrings ?? [] { list.formUnion(try word(name, among: OrientationList.words)) }
        guard !list.isEmpty else {
            let valid = OrientationList.words.map(\.word).alternatives
            throw BusError(.invalidArguments, "Name at least one orientation: \(valid).")
        }
        return list
    }

    private static func word(_ name: String, among words: [(word: String, list: OrientationList)])
        throws(BusError)
        -> OrientationList
    {
        if let match = words.first(where: { $0.word == name }) { return match.list }
        let valid = words.map(\.word)
        let nearest = Spelling.correction(for: name, among: valid, synonyms: OrientationList.synonyms)
        throw BusError(
            .invalidArguments,
            "\(name.quoted) is not one orientation. Did you mean \(nearest)? Use \(valid.alternatives).")
    }
}
