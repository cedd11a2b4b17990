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

    init(locks: LockStore) {
        self.locks = locks
    }

    func restrictions(in session: Session) -> [Restriction] { restrictions.filter { $0.session == session } }

    /// Whether the change would hold the screen as it is, which only the sensor can tell.
    func needsPose(for change: LockChange, at seat: Seat) -> Bool {
        (change == .lock(nil) || change == .toggle(nil)) && locks[seat.activeName] == nil
            && state.inputs.screen == nil
    }

    /// Ends all that a client holds. Its lock stays.
    mutating func forget(_ client: String) {
        restrictions.removeAll { $0.owner == client }
        screenReports.removeAll { $0.owner == client }
    }

    /// Returns the values to reply with. Call `resolve` afterwards.
    mutating func perform(_ control: Control, for pending: PendingCall, by user: UserID?, at seat: Seat)
        throws(BusError) -> [Value]
    {
        let owner = pending.call.sender
        switch control {
        case .restrict(let orientations, let reason):
            try checkRoom(for: owner, in: pending.session)
            let cookie = makeCookie()
            restrictions.append(
                Restriction(
                    cookie: cookie, owner: owner, user: user, reason: reason.printable,
                    session: pending.session,
                    orientations: orientations))
            return [.uint32(cookie)]
        case .updateRestriction(let cookie, let orientations):
            restrictions[try index(of: cookie, owner: owner)].orientations = orientations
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
            let isOverridden = lastOverridingCall.map {
                $0.id > pending.call.id && $0.session == pending.session
            }
            if isOverridden != true { try changeLock(change, of: seat.activeName, by: user, for: pending) }
            if case .toggle = change { return [.bool(locks[seat.activeName] != nil)] }
        }
        return []
    }

    /// Works out what the screen shows. Returns a warning if restrictions have just come into conflict.
    mutating func resolve(posture: Posture?, settings: Settings, display: Display, seat: Seat) -> LogEntry? {
        let inForce = restrictions(in: seat.active)
        let lock = locks[seat.activeName]
        var inputs = RotationState.Inputs()
        inputs.posture = posture
        inputs.panel = settings.panel ?? display.shape ?? .landscape
        inputs.upright = settings.panelOrientation ?? display.upright ?? .normal
        inputs.screen = screenReports.last { $0.session == seat.active }?.orientation
        inputs.defaults = settings.defaultOrientations.mask(on: inputs.panel)
        inputs.allowsUpsideDown = settings.allowsUpsideDown
        inputs.allowsOverriding = settings.allowsOverridingDefaults
        inputs.restrictions = inForce.map { $0.orientations.mask(on: inputs.panel) }
        inputs.lock = lock?.orientation
        inputs.isLockChosen = lock?.isChosen ?? false
        guard inputs != state.inputs else { return nil }
        let wasConflict = state.inputs.supported.isConflict
        state.update { $0 = inputs }
        guard inputs.supported.isConflict, !wasConflict else { return nil }
        // Without the reasons, since other users may read the log.
        let parties = inForce.suffix(4).map {
            "\($0.owner) wants \($0.orientations.mask(on: inputs.panel).names.alternatives)"
        }
        return .warning(
            "No orientation suits every restriction, so the defaults apply: \(parties.joined(separator: "; "))."
        )
    }

    // MARK: The lock

    private mutating func changeLock(
        _ change: LockChange, of session: String?, by user: UserID?, for pending: PendingCall
    )
        throws(BusError)
    {
        switch change {
        case .toggle where locks[session] != nil:
            locks[session] = nil
        case .lock(nil), .toggle(nil):
            locks[session] =
                locks[session] ?? LockStore.Lock(orientation: state.onScreen, isChosen: false, user: user)
        case .lock(let list?), .toggle(let list?):
            locks[session] = list.edges(on: state.inputs.panel).first.map {
                LockStore.Lock(orientation: $0, isChosen: true, user: user)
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
            locks[session] = LockStore.Lock(orientation: edge, isChosen: true, user: user)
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
