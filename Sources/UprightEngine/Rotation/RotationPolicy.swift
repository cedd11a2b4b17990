import OrientationCore
import UprightDBus
import UprightModel
import UprightProtocol
import UprightSettings
import UprightText

/// Keeps the locks and restrictions that clients have asked for, and feeds `RotationState`, which has the rules.
///
/// Each belongs to the session that was in front when it was asked for, and is in force only while that is.
struct RotationPolicy: Sendable {
    struct Restriction {
        let cookie: UInt32
        let owner: String
        let user: UserID?
        let reason: String
        let session: Session
        var orientations: OrientationList
        /// The id of the call that made or last changed it.
        var callID: Int
    }

    /// Which way up a client says that the picture really is.
    private struct ScreenReport {
        let owner: String
        let session: Session
        let orientation: SensorOrientation
    }

    var locks: LockStore
    private(set) var state: RotationState = RotationState()

    private var restrictions: [Restriction] = []
    /// Oldest first, and one for each client.
    private var screenReports: [ScreenReport] = []
    private var lastCookie: UInt32 = 0
    /// The last call that set the lock outright. An earlier call that polkit allows later is undone by it.
    private var lastOverridingCall: (id: Int, session: Session)?
    /// The last call that set the lock in any way. An earlier `Unlock` that polkit allows later does not undo it.
    private var lastLockCall: (id: Int, session: Session)?

    init(locks: LockStore) {
        self.locks = locks
    }

    func restrictions(in session: Session) -> [Restriction] { restrictions.filter { $0.session == session } }

    /// Those that are not obeyed.
    func setAside(in session: Session) -> [Restriction] {
        let parties = parties(in: session)
        return state.inputs.supported.setAside.filter(parties.indices.contains).flatMap { parties[$0] }
    }

    /// Each connection's restrictions, with the connection that restricted last at the end.
    private func parties(in session: Session) -> [[Restriction]] {
        guard !restrictions.isEmpty else { return [] }
        let oldestFirst = restrictions(in: session).sorted { $0.callID < $1.callID }
        return Dictionary(grouping: oldestFirst, by: \.owner).values.sorted {
            $0.last?.callID ?? 0 < $1.last?.callID ?? 0
        }
    }

    /// Whether the change starts from the screen as it is, which only the sensor can tell.
    func needsPose(for change: LockChange, at seat: Seat) -> Bool {
        switch change {
        case .lock(nil), .toggle(nil), .rotate: locks[seat.activeName] == nil && state.inputs.screen == nil
        case .lock, .toggle, .unlock: false
        }
    }

    /// Ends all that a client holds. Its lock stays.
    mutating func forget(_ client: String) {
        restrictions.removeAll { $0.owner == client }
        screenReports.removeAll { $0.owner == client }
    }

    /// Returns the values to reply with. Call `resolve` afterwards.
    mutating func perform(_ control: Control, for pending: PendingCall, by client: Client, at seat: Seat)
        throws(BusError) -> [Value]
    {
        let owner = pending.call.sender
        switch control {
        case .restrict(let orientations, let reason):
            try checkRoom(for: owner, in: pending.session)
            let cookie = makeCookie()
            restrictions.append(
                Restriction(
                    cookie: cookie, owner: owner, user: client.user, reason: reason.printable,
                    session: pending.session,
                    orientations: orientations, callID: pending.call.id))
            return [.uint32(cookie)]
        case .updateRestriction(let cookie, let orientations):
            let index = try index(of: cookie, owner: owner)
            restrictions[index].orientations = orientations
            restrictions[index].callID = pending.call.id
        case .unrestrict(let cookie):
            restrictions.remove(at: try index(of: cookie, owner: owner))
        case .reportScreen(let orientation):
            screenReports.removeAll { $0.owner == owner }
            screenReports.append(
                ScreenReport(owner: owner, session: pending.session, orientation: orientation))
        case .lock(let change):
            // What the screen shows now is another session's, and says nothing of this one's.
            guard pending.session == seat.active, seat.exists(pending.session) else {
                throw Engine.sessionChanged
            }
            if case .toggle = change, !seat.hasLogindAnswered, !locks.sessions.isEmpty {
                throw BusError(
                    .failed, "logind has not said whose session this is, so its lock is not known.")
            }
            let laterCall = change == .unlock ? lastLockCall : lastOverridingCall
            if laterCall.map({ $0.id > pending.call.id && $0.session == pending.session }) != true {
                try changeLock(change, of: seat.activeName, by: client, for: pending)
                if pending.call.id > lastLockCall?.id ?? 0 {
                    lastLockCall = (pending.call.id, pending.session)
                }
            }
            if case .toggle = change { return [.bool(locks[seat.activeName] != nil)] }
        }
        return []
    }

    /// Works out what the screen shows. Returns a warning if restrictions have just come into conflict.
    mutating func resolve(posture: Posture?, settings: Settings, display: Display, seat: Seat) -> LogEntry? {
        let parties = parties(in: seat.active)
        let lock = locks[seat.activeName]
        var inputs = RotationState.Inputs()
        inputs.posture = posture
        inputs.panel = settings.panel ?? display.shape ?? .landscape
        inputs.upright = settings.panelOrientation ?? display.upright ?? .normal
        inputs.screen = screenReports.last { $0.session == seat.active }?.orientation
        inputs.defaults = settings.defaultOrientations.mask(on: inputs.panel)
        inputs.allowsUpsideDown = settings.allowsUpsideDown
        inputs.allowsOverriding = settings.allowsOverridingDefaults
        inputs.restrictions = parties.map { $0.map { $0.orientations.mask(on: inputs.panel) } }
        inputs.lock = lock?.orientation
        inputs.isLockChosen = lock?.isChosen ?? false
        guard inputs != state.inputs else { return nil }
        let wasConflict = state.inputs.supported.isConflict
        state.update { $0 = inputs }
        guard inputs.supported.isConflict, !wasConflict else { return nil }
        // Without the reasons, since other users may read the log.
        let wishes = parties.joined().suffix(4).map {
            "\($0.owner) wants \($0.orientations.mask(on: inputs.panel).names.alternatives)"
        }
        return .warning(
            "No orientation suits every restriction, so the defaults apply: \(wishes.joined(separator: "; "))."
        )
    }

    // MARK: The lock

    private mutating func changeLock(
        _ change: LockChange, of session: String?, by client: Client, for pending: PendingCall
    )
        throws(BusError)
    {
        func lock(in edge: SensorOrientation, isChosen: Bool) -> LockStore.Lock {
            LockStore.Lock(orientation: edge, isChosen: isChosen, user: client.user, program: client.program)
        }
        switch change {
        case .toggle where locks[session] != nil:
            locks[session] = nil
        case .lock(nil), .toggle(nil):
            locks[session] =
                locks[session] ?? lock(in: state.onScreen, isChosen: false)
        case .lock(let list?), .toggle(let list?):
            locks[session] = list.edges(on: state.inputs.panel).first.map {
                lock(in: $0, isChosen: true)
            }
            if case .lock = change { lastOverridingCall = (pending.call.id, pending.session) }
        case .unlock:
            locks[session] = nil
            lastOverridingCall = (pending.call.id, pending.session)
        case .rotate(let direction):
            guard let edge = state.edge(afterTurning: direction) else {
                let cause = state.inputs.restrictions.isEmpty ? "the configuration" : "a restriction"
                throw BusError(.failed, "\(cause) keeps the screen in \(state.shown.rawValue).")
            }
            locks[session] = lock(in: edge, isChosen: true)
        }
    }

    // MARK: Restrictions

    private func checkRoom(for owner: String, in session: Session) throws(BusError) {
        guard restrictions.count(where: { $0.owner == owner }) < Rotation.restrictionsPerClient else {
            throw BusError(
                .limitsExceeded, "A client may hold \(Rotation.restrictionsPerClient) restrictions at most.")
        }
        guard restrictions.count(where: { $0.session == session }) < Rotation.restrictionsPerSession else {
            throw BusError(
                .limitsExceeded,
                "All clients of a session together may hold \(Rotation.restrictionsPerSession) restrictions at most."
            )
        }
    }

    private mutating func makeCookie() -> UInt32 {
        repeat {
            lastCookie &+= 1
        } while lastCookie == 0 || restrictions.contains { $0.cookie == lastCookie }
        return lastCookie
    }

    private func index(of cookie: UInt32, owner: String) throws(BusError) -> Int {
        guard let index = restrictions.firstIndex(where: { $0.cookie == cookie && $0.owner == owner }) else {
            throw BusError(.invalidArguments, "You hold no restriction with the cookie \(cookie).")
        }
        return index
    }
}
