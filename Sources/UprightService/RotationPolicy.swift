import OrientationCore
import UprightDBus
import UprightLinux
import UprightModel
import UprightProtocol
import UprightSettings
import UprightText

/// Keeps the locks and restrictions that clients have asked for, and feeds `RotationState`, which has the rules.
///
/// Each belongs to the session that was active when it was made, and is in force only while that is.
final class RotationPolicy {
    struct Lock: Equatable {
        let orientation: SensorOrientation
        var client: String?
        var user: UInt32?
    }

    /// The outcome, with the accelerometer's status that it rests on.
    let updates: Broadcast<(state: RotationState, sensor: SensorHub.Status)> = Broadcast()
    private(set) var state: RotationState = RotationState()

    private let hub: SensorHub
    private let seat: Seat
    private var settings: Settings = Settings()
    private var detectedPanel: PanelShape = .landscape
    private var entries: [(restriction: Rotation.Restriction, session: Session)] = []
    private var locks: [Session: Lock] = [:]
    private var lastCookie: UInt32 = 0
    /// Has the sensor read while a lock waits for the present pose.
    private var poseRequest: SensorHub.Request?

    init(
        hub: SensorHub, seat: Seat, settings: Broadcast<Settings>, displays: Broadcast<BuiltInDisplay>,
        departures: Broadcast<String>
    ) {
        (self.hub, self.seat) = (hub, seat)
        hub.updates.listen { [self] in if $0.role == .displayAccelerometer { resolve() } }
        settings.listen { [self] in
            self.settings = $0
            resolve()
        }
        displays.listen { [self] in
            detectedPanel = PanelShape(width: $0.width, height: $0.height)
            resolve()
        }
        seat.events.listen { [self] event in
            if case .ended(let session) = event { locks[session] = nil }
            resolve()
        }
        departures.listen { [self] client in
            guard entries.contains(where: { $0.restriction.owner == client }) else { return }
            entries.removeAll { $0.restriction.owner == client }
            resolve()
        }
    }

    /// Those in force.
    var restrictions: [Rotation.Restriction] {
        entries.filter { $0.session == seat.active }.map(\.restriction)
    }

    /// The one in force.
    var lock: Lock? { locks[seat.active] }

    /// Locks the screen as the device is held now. If nobody claims the sensor, that takes a reading first.
    func lock(by client: String, completion: @escaping () -> Void) {
        let session = seat.active
        poseRequest = poseRequest ?? hub.request(.displayAccelerometer)
        afterPendingLock(completion) { [self] in
            locks[session] = locks[session] ?? Lock(orientation: state.shown, client: client)
        }
    }

    /// Notes which user is behind the client that set the lock.
    func identify(_ client: String, as user: UInt32?) {
        if lock?.client == client { locks[seat.active]?.user = user }
    }

    func unlock(completion: @escaping () -> Void) {
        afterPendingLock(completion) { [self, session = seat.active] in locks[session] = nil }
    }

    func restrict(to orientations: InterfaceOrientationMask, for owner: String, reason: String)
        throws(BusError) -> UInt32
    {
        guard entries.count(where: { $0.restriction.owner == owner }) < Rotation.restrictionsPerClient else {
            throw BusError(
                .limitsExceeded, "A client may hold \(Rotation.restrictionsPerClient) restrictions at most.")
        }
        guard entries.count(where: { $0.session == seat.active }) < Rotation.restrictionsPerSession else {
            throw BusError(
                .limitsExceeded,
                "All clients of a session together may hold \(Rotation.restrictionsPerSession) restrictions at most."
            )
        }
        repeat {
            lastCookie &+= 1
        } while lastCookie == 0 || entries.contains { $0.restriction.cookie == lastCookie }
        let restriction = Rotation.Restriction(
            cookie: lastCookie, owner: owner, orientations: orientations, reason: reason.printable)
        entries.append((restriction, seat.active))
        resolve()
        return lastCookie
    }

    func update(_ cookie: UInt32, of owner: String, to orientations: InterfaceOrientationMask)
        throws(BusError)
    {
        entries[try index(of: cookie, owner: owner)].restriction.orientations = orientations
        resolve()
    }

    func unrestrict(_ cookie: UInt32, of owner: String) throws(BusError) {
        entries.remove(at: try index(of: cookie, owner: owner))
        resolve()
    }

    /// Changes the lock at once, or after the changes that are waiting for a reading.
    private func afterPendingLock(_ completion: @escaping () -> Void, _ change: @escaping () -> Void) {
        let perform = { [self] in
            change()
            resolve()
            completion()
            _ = poseRequest.take()
        }
        if poseRequest == nil { perform() } else { hub.whenReady(.displayAccelerometer, perform: perform) }
    }

    private func index(of cookie: UInt32, owner: String) throws(BusError) -> Int {
        let index = entries.firstIndex { $0.restriction.cookie == cookie && $0.restriction.owner == owner }
        guard let index else {
            throw BusError(.invalidArguments, "You hold no restriction with the cookie \(cookie).")
        }
        return index
    }

    private func resolve() {
        let wasConflict = state.inputs.supported.isConflict
        let (sensor, restrictions, lock) = (hub[.displayAccelerometer], restrictions, lock)
        state.update { inputs in
            inputs.posture = sensor.reading?.posture
            inputs.panel = settings.panel ?? detectedPanel
            inputs.defaults = settings.defaultOrientations
            inputs.allowsOverriding = settings.allowsOverridingDefaults
            inputs.restrictions = restrictions.map(\.orientations)
            inputs.lock = lock?.orientation
        }
        if state.inputs.supported.isConflict, !wasConflict {
            let parties = restrictions.suffix(4).map {
                "\($0.owner) (\($0.reason.quoted)) wants \($0.orientations.names.alternatives)"
            }
            Log.warning(
                "No orientation suits every restriction, so the defaults apply: \(parties.joined(separator: "; "))."
            )
        }
        updates.send((state, sensor))
    }
}
