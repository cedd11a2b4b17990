import OrientationCore
import UprightDBus
import UprightProtocol

/// A client's dealings with the owners of the daemon's names: their properties, and the calls that make each claim.
///
/// A sandbox may show only some of the names, and iio-sensor-proxy has only one. A new owner is asked anew.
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

    var onChange: () -> Void = {}
    var onSignal: (_ member: String, [Value]) -> Void = { _, _ in }

    private weak var connection: Connection?
    private var watches: [NameWatch] = []
    /// The names whose owners the bus has yet to tell.
    private var unknown: Set<Service> = Set(Service.allCases)
    private var peers: [Service: Peer] = [:]
    /// How many answers each peer owes before the state makes sense.
    private var awaited: [Service: Int] = [:]
    private var allowsInteraction: Bool
    private var status: DaemonStatus?
    private var signalled: Set<SensorProxy.Property> = []
    private var wanted: ClientRequest
    private var held: [Claim: [Value]] = [:]
    private var cookie: [Value] = []
    private var calls: [Claim: CallOptions] = [:]
    private var faults: [Claim: ClientFault] = [:]
    private var retry: Retry = Retry(first: 1, longest: 16)
    private var hints: [Subscription] = []

    init(on connection: Connection, _ request: ClientRequest, allowsInteraction: Bool) {
        self.connection = connection
        self.allowsInteraction = allowsInteraction
        wanted = request
        watches = Service.allCases.map { service in
            NameWatch(service.busName, on: connection) { [weak self] in self?.note(owner: $0, of: service) }
        }
    }

    var isWaiting: Bool { !isSettled || !calls.isEmpty }

    /// Whether an answer is outstanding that no password prompt can be holding up.
    var isAnswerDue: Bool { !isSettled || calls.values.contains { !$0.allowsInteraction } }

    /// Whether the state is between two that make sense, and so is not to be reported.
    var isChanging: Bool { calls[.restriction] != nil }

    var state: DaemonState {
        var state = DaemonState()
        guard isPresent else {
            state.faults = [.absent]
            return state
        }
        state.owner = (peers[.rotation] ?? peers[.sensors] ?? peers[.hinge])?.owner
        state.panel = status?.panel
        state.panelOrientation = status?.panelOrientation ?? .normal
        state.signalled = signalled
        state.held = Set(held.keys)
        let values = peers[.sensors]?.values ?? [:]
        for property in SensorProxy.Property.allCases { state.sensors[property] = values[property.rawValue] }
        state.rotation = isUpright ? peers[.rotation].map { RotationProperties($0.values) } : nil
        state.hinge = HingeProperties(peers[.hinge]?.values ?? [:])
        // The screen is turned just as well while its report is refused, or has nobody to take it.
        state.faults = Claim.all.filter { $0 != .screen }.compactMap { faults[$0] }
        return state
    }

    func update(to request: ClientRequest) {
        for claim in Claim.all where wanted[claim] != request[claim] { faults[claim] = nil }
        wanted = request
        reconcile()
    }

    // MARK: Peers

    private var isSettled: Bool {
        unknown.isEmpty && peers.values.allSatisfy(\.isFetched) && awaited.values.allSatisfy { $0 == 0 }
    }

    private var isUpright: Bool { peers[.rotation]?.values.isEmpty == false }

    /// Whether the names that the request needs are there. The daemon takes that of the sensors last.
    private var isPresent: Bool {
        let needed = Set(Claim.all.filter { wanted[$0] != nil }.map(\.service))
        return peers[.sensors] != nil || !needed.isEmpty && needed.allSatisfy { peers[$0] != nil }
    }

    private func note(owner: String?, of service: Service) {
        guard let connection, connection.isConnected else { return }
        let isChange = unknown.remove(service) == nil
        forget(service)
        if let owner { meet(owner, as: service, on: connection) }
        // The names of a daemon that ends go one by one. Only a peer that still answers is there.
        for other in peers.keys where isChange && owner == nil {
            awaitAnswer(
                from: other, to: "Ping", of: Endpoint(name: "", path: "/", interface: Interface.peer.name))
        }
        proceed()
    }

    private func forget(_ service: Service) {
        if service == .rotation, peers[service] != nil { allowsInteraction = false }
        if service == .rotation { status = nil }
        if service == .sensors { signalled = [] }
        peers[service] = nil
        awaited[service] = nil
        for claim in Claim.all where claim.service == service {
            held[claim] = nil
            calls[claim] = nil
            faults[claim] = nil
        }
    }

    private func meet(_ owner: String, as service: Service, on connection: Connection) {
        let peer = Peer(of: service, owner: owner, on: connection) { [weak self] names in
            if service == .sensors { self?.noteSignal(of: names.compactMap(SensorProxy.Property.init)) }
            self?.proceed()
        }
        peers[service] = peer
        guard service == .rotation else { return }
        let signals = [
            (Diagnostics.sampleSignal, Diagnostics.endpoint),
            (Diagnostics.HingeSample.signal, Diagnostics.endpoint),
            (Rotation.attitudeSignal, Rotation.endpoint),
        ]
        for (signal, object) in signals {
            peer.subscribe(to: signal, of: object, on: connection) { [weak self] in self?.onSignal(signal, $0)
            }
        }
        if !wanted.turnsScreen {
            call(Diagnostics.Method.declareViewer.rawValue, of: Diagnostics.endpoint) { _, _ in }
        }
        awaitStatus()
    }

    private func noteSignal(of properties: [SensorProxy.Property]) {
        signalled.formUnion(properties)
        // A sensor that goes takes its readings along, and signals the values that stand in for them.
        let values = peers[.sensors]?.values ?? [:]
        for kind in SensorKind.proxied where kind.presence.flatMap({ values[$0.rawValue] }) == .bool(false) {
            signalled.subtract(kind.readings)
        }
        // The lock's signal follows the orientation's. The answer to any call comes after both.
        if wanted.turnsScreen, properties.contains(.orientation), isUpright, isSettled { awaitStatus() }
    }

    private func awaitStatus() {
        awaitAnswer(from: .rotation, to: Diagnostics.Method.getStatus.rawValue, of: Diagnostics.endpoint) {
            $0.status = $1.first.flatMap(DaemonStatus.init)
        }
    }

    private func awaitAnswer(
        from service: Service, to method: String, of object: Endpoint,
        then take: @escaping (DaemonSession, [Value]) -> Void = { _, _ in }
    ) {
        awaited[service, default: 0] += 1
        call(method, of: object, at: service) { session, reply in
            session.awaited[service, default: 1] -= 1
            take(session, (try? reply.get()) ?? [])
            session.proceed()
        }
    }

    private func proceed() {
        reconcile()
        if connection?.isConnected == true { onChange() }
    }

    // MARK: Claims

    /// Makes each call that is due. A claim that has failed waits for its retry.
    private func reconcile() {
        guard isSettled, isPresent else { return }
        for claim in Claim.all where faults[claim] == nil || faults[claim] == .unsupported {
            reconcile(claim)
        }
    }

    /// The arguments with which a claim is to be held, or nil if it is not.
    private func target(of claim: Claim) -> [Value]? {
        // Without org.upright.Rotation1, an app's claim is an ordinary one.
        switch claim {
        case .rotation where !isUpright: nil
        case .sensor(.accelerometer) where !isUpright: wanted[claim] ?? wanted[.rotation]
        default: wanted[claim]
        }
    }

    private func reconcile(_ claim: Claim) {
        let target = target(of: claim)
        guard isSettled, calls[claim] == nil, target != held[claim] else { return }
        guard claim.service == .rotation ? isUpright : peers[claim.service] != nil else {
            // iio-sensor-proxy has no such name, which for the hinge is the same as having none.
            if claim == .hinge { held[claim] = target } else { faults[claim] = .unsupported }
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
            guard case .failure(let error) = reply, error.name == .accessDenied, session.isUpright else {
                return session.finish(claim, target, reply)
            }
            // The daemon denies access both when polkit says no and when it says nothing. Its status tells which.
            session.call(Diagnostics.Method.getStatus.rawValue, of: Diagnostics.endpoint) { session, status in
                session.status = (try? status.get().first).flatMap(DaemonStatus.init)
                session.finish(claim, target, reply)
            }
        }
    }

    private func finish(_ claim: Claim, _ target: [Value]?, _ reply: Result<[Value], BusError>) {
        calls[claim] = nil
        faults[claim] = nil
        switch reply {
        case .success(let results):
            if claim == .restriction, held[claim] == nil { cookie = results }
            held[claim] = target
        case .failure where claim == .sensor(.compass) && !isUpright && wanted.claims.count > 1:
            // iio-sensor-proxy keeps the compass for geoclue, which must not spoil the other readings.
            held[claim] = target
        case .failure(let error) where target == nil || held[claim] != nil && error.name == .invalidArguments:
            // The daemon no longer knows the claim, or the restriction's cookie.
            held[claim] = nil
        case .failure(let error):
            let isRefusal = error.name == .accessDenied && status?.hasPolkitFailed != true
            if target == self.target(of: claim) {
                faults[claim] = isRefusal ? .refused(claim) : .failed(claim, error)
            }
        }
        reconcile()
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
        _ method: String, of object: Endpoint, at service: Service? = nil, _ arguments: [Value] = [],
        options: CallOptions = CallOptions(timeout: .infinity),
        then handle: @escaping (DaemonSession, Result<[Value], BusError>) -> Void
    ) {
        guard let peer = peers[service ?? Service(of: object)] else { return }
        connection?.call(method, of: peer.address(object), arguments, options: options) {
            [weak self, weak peer] reply in
            // Calls that fail as the bus goes down, or to a peer that has been replaced, say nothing about the daemon.
            if let self, peer != nil, connection?.isConnected == true { handle(self, reply) }
        }
    }
}
