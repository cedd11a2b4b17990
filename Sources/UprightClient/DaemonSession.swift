import OrientationCore
import UprightDBus
import UprightProtocol

/// A client's dealings with one daemon process: its properties, and the calls that make each claim.
///
///     wanted ≠ held ──► calling ── reply ──► held
///                        ▲   └──── error ──► failed
///                        └── backoff, a session switch or a new request ──┘
final class DaemonSession {
    /// Signals after which polkit's verdict may differ: the seat's active session, and polkit's own rules.
    private static let retryHints: [String: Endpoint] = [
        "PropertiesChanged": Endpoint(
            name: "org.freedesktop.login1", path: "/org/freedesktop/login1/seat/seat0",
            interface: "org.freedesktop.DBus.Properties"),
        "Changed": Endpoint(
            name: "org.freedesktop.PolicyKit1", path: "/org/freedesktop/PolicyKit1/Authority",
            interface: "org.freedesktop.PolicyKit1.Authority"),
    ]

    var allowsInteraction: Bool = false
    var onChange: () -> Void = {}
    var onSample: (Diagnostics.LiveSample) -> Void = { _ in }
    var onHingeSample: (Diagnostics.HingeSample) -> Void = { _ in }

    private let owner: String
    private weak var connection: Connection?
    private var mirrors: [Endpoint: PropertyMirror] = [:]
    private var unfetched: Set<Endpoint> = []
    private var status: DaemonStatus?
    private var signalled: Set<SensorProxy.Property> = []
    /// Whether a signal has come whose fellows, of the same change, may still be on their way.
    private var isCatchingUp: Bool = false
    private var samples: Subscription?
    private var hingeSamples: Subscription?
    private var wanted: ClientRequest
    private var held: [Claim: [Value]] = [:]
    private var cookie: [Value] = []
    private var calls: [Claim: CallOptions] = [:]
    private var faults: [Claim: ClientFault] = [:]
    private var retry: Retry = Retry(first: 1, longest: 16)
    private var hints: [Subscription] = []

    init(with owner: String, on connection: Connection, _ request: ClientRequest) {
        self.owner = owner
        self.connection = connection
        wanted = request
        // All are addressed by the unique name: the daemon takes its well-known names one after the other.
        for object in SensorProxy.Object.allCases.map(\.endpoint) + [Rotation.endpoint, Hinge.endpoint] {
            unfetched.insert(object)
            mirrors[object] = PropertyMirror(of: object.at(owner), on: connection) { [weak self] event in
                if case .changed(let values) = event { self?.noteSignal(of: values.keys) }
                self?.noteProperties(of: object)
            }
        }
        hingeSamples = Subscription(
            to: Diagnostics.HingeSample.signal, of: Diagnostics.endpoint.at(owner), on: connection
        ) {
            [weak self] in if let sample = Diagnostics.HingeSample($0) { self?.onHingeSample(sample) }
        }
        samples = Subscription(
            to: Diagnostics.sampleSignal, of: Diagnostics.endpoint.at(owner), on: connection
        ) {
            [weak self] in if let sample = Diagnostics.LiveSample($0) { self?.onSample(sample) }
        }
    }

    var isWaiting: Bool { !unfetched.isEmpty || !calls.isEmpty || isCatchingUp }

    /// Whether an answer is outstanding that no password prompt can be holding up.
    var isAnswerDue: Bool { !unfetched.isEmpty || calls.values.contains { !$0.allowsInteraction } }

    /// Whether the state is between two that make sense, and so is not to be reported.
    var isChanging: Bool { calls[.restriction] != nil || isCatchingUp }

    var state: DaemonState {
        var state = DaemonState()
        state.owner = owner
        state.panel = status?.panel
        state.panelOrientation = status?.panelOrientation ?? .normal
        state.signalled = signalled
        state.held = Set(held.keys)
        for property in SensorProxy.Property.allCases {
            state.sensors[property] = mirrors.values.lazy.compactMap { $0.values[property.rawValue] }.first
        }
        state.rotation = rotation.map(RotationProperties.init)
        state.hinge = HingeProperties(mirrors[Hinge.endpoint]?.values ?? [:])
        // The screen is turned just as well while its report is refused, or has nobody to take it.
        state.faults = Claim.all.filter { $0 != .screen }.compactMap { faults[$0] }
        return state
    }

    func update(to request: ClientRequest) {
        let changed = Claim.all.filter { wanted[$0] != request[$0] }
        wanted = request
        for claim in changed { faults[claim] = nil }
        changed.forEach(reconcile)
    }

    /// Nil for iio-sensor-proxy. Some services answer for an interface that they lack with an empty list.
    private var rotation: [String: Value]? {
        mirrors[Rotation.endpoint].flatMap { $0.values.isEmpty ? nil : $0.values }
    }

    private func noteProperties(of object: Endpoint) {
        if object == Rotation.endpoint, unfetched.contains(object), rotation != nil {
            unfetched.insert(Diagnostics.endpoint)
            if !wanted.turnsScreen {
                call(Diagnostics.Method.declareViewer.rawValue, of: Diagnostics.endpoint) { _, _ in }
            }
            fetchStatus { $0.noteProperties(of: Diagnostics.endpoint) }
        }
        if unfetched.remove(object) != nil { Claim.all.forEach(reconcile) }
        if connection?.isConnected == true { onChange() }
    }

    private func fetchStatus(then proceed: @escaping (DaemonSession) -> Void) {
        call(Diagnostics.Method.getStatus.rawValue, of: Diagnostics.endpoint) { session, reply in
            session.status = (try? reply.get().first).flatMap(DaemonStatus.init)
            proceed(session)
        }
    }

    private func noteSignal(of names: some Sequence<String>) {
        let properties = names.compactMap(SensorProxy.Property.init)
        signalled.formUnion(properties)
        // A sensor that goes takes its readings along, and signals the values that stand in for them.
        for kind in SensorKind.allCases
        where mirrors[kind.object.endpoint]?.values[kind.presence.rawValue] == .bool(false) {
            signalled.subtract(kind.readings)
        }
        // The lock's signal follows the orientation's. The answer to any call comes after both.
        guard wanted.turnsScreen, properties.contains(.orientation), rotation != nil, !isCatchingUp else {
            return
        }
        isCatchingUp = true
        fetchStatus { session in
            session.isCatchingUp = false
            session.onChange()
        }
    }

    private func reconcile(_ claim: Claim) {
        let target = wanted[claim]
        guard unfetched.isEmpty, calls[claim] == nil, target != held[claim] else { return }
        guard rotation != nil || claim.action == .claimSensor else {
            faults[claim] = .unsupported
            return
        }
        let (method, arguments): (String?, [Value]) =
            switch (held[claim], target) {
            case (_?, let new?) where claim == .restriction:
                (Rotation.Method.updateRestriction.rawValue, cookie + new.prefix(1))
            case (_, let new?): (claim.methods.acquire, new)
            case (_, nil): (claim.methods.release, claim == .restriction ? cookie : [])
            }
        guard let method else { return }
        // A retry must not bring the password prompt back.
        let prompts =
            allowsInteraction && claim.action != .claimSensor && claim != .screen && faults[claim] == nil
        let options = CallOptions(timeout: .infinity, allowsInteraction: prompts)
        calls[claim] = options
        call(method, of: claim.methods.object, arguments, options: options) { session, reply in
            guard case .failure(let error) = reply, error.name == .accessDenied, session.rotation != nil
            else {
                return session.finish(claim, target, reply)
            }
            // The daemon denies access both when polkit says no and when it says nothing. Its status tells which.
            session.fetchStatus { $0.finish(claim, target, reply) }
        }
    }

    private func finish(_ claim: Claim, _ target: [Value]?, _ reply: Result<[Value], BusError>) {
        calls[claim] = nil
        faults[claim] = nil
        switch reply {
        case .success(let results):
            if claim == .restriction, held[claim] == nil { cookie = results }
            held[claim] = target
        case .failure where claim == .hinge && rotation == nil:
            // iio-sensor-proxy has no such object, which is the same as no hinge.
            held[claim] = target
        case .failure where claim == .sensor(.compass) && rotation == nil && wanted.claims.count > 1:
            // iio-sensor-proxy keeps the compass for geoclue, which must not spoil the other readings.
            held[claim] = target
        case .failure(let error) where target == nil || held[claim] != nil && error.name == .invalidArguments:
            // The daemon no longer knows the claim, or the restriction's cookie.
            held[claim] = nil
        case .failure(let error):
            let isRefusal = error.name == .accessDenied && status?.hasPolkitFailed != true
            if target == wanted[claim] { faults[claim] = isRefusal ? .refused(claim) : .failed(claim, error) }
        }
        if faults[claim] == nil { reconcile(claim) }
        if calls.isEmpty { scheduleRetry() }
        onChange()
    }

    private func scheduleRetry() {
        guard let connection, !faults.isEmpty else {
            hints = []
            return retry.reset()
        }
        retry.schedule(on: connection.loop) { [weak self] in Claim.all.forEach { self?.reconcile($0) } }
        guard hints.isEmpty else { return }
        hints = Self.retryHints.map { member, object in
            Subscription(to: member, of: object, on: connection) { [weak self] _ in
                self?.retry.reset()
                Claim.all.forEach { self?.reconcile($0) }
            }
        }
    }

    /// With no timeout: a call that timed out could still take effect, and leave a cookie that nobody has.
    private func call(
        _ method: String, of object: Endpoint, _ arguments: [Value] = [],
        options: CallOptions = CallOptions(timeout: .infinity),
        then handle: @escaping (DaemonSession, Result<[Value], BusError>) -> Void
    ) {
        connection?.call(method, of: object.at(owner), arguments, options: options) { [weak self] reply in
            // Calls that fail as the bus goes down say nothing about the daemon.
            if let self, connection?.isConnected == true { handle(self, reply) }
        }
    }
}

extension Endpoint {
    /// The same object of the connection with this name.
    fileprivate func at(_ owner: String) -> Endpoint {
        Endpoint(name: owner, path: path, interface: interface)
    }
}
