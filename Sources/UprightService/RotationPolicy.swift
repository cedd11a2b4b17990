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
    /// Gets a function by which to note the user who set the lock, once that is known.
    typealias LockCompletion = (_ noteUser: @escaping (UInt32?) -> Void) -> Void

    private struct Entry {
        let cookie: UInt32
        let owner: String
        let reason: String
        let session: Session
        var orientations: OrientationList
    }

    /// The outcome, with the accelerometer's status that it rests on.
    let updates: Broadcast<(state: RotationState, sensor: SensorHub.Status)> = Broadcast()
    private(set) var state: RotationState = RotationState()

    private let hub: SensorHub
    private let seat: Seat
    private var settings: Settings = Settings()
    private var detectedPanel: PanelShape = .landscape
    private var entries: [Entry] = []
    private var locks: LockStore
    private var lastCookie: UInt32 = 0
    /// Has the sensor read while a lock waits for the present pose.
    private var poseRequest: SensorHub.Request?

    init(
        hub: SensorHub, seat: Seat, settings: Broadcast<Settings>, displays: Broadcast<BuiltInDisplay>,
        departures: Broadcast<String>, locks: LockStore
    ) {
        (self.hub, self.seat, self.locks) = (hub, seat, locks)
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
            if case .ended(let name) = event { self.locks[name] = nil }
            if let name = seat.activeName, let early = self.locks[nil] {
                (self.locks[nil], self.locks[name]) = (nil, early)
            }
            resolve()
        }
        departures.listen { [self] client in
            guard entries.contains(where: { $0.owner == client }) else { return }
            entries.removeAll { $0.owner == client }
            resolve()
        }
    }

    /// Those in force.
    var restrictions: [Rotation.Restriction] {
        entries.filter { $0.session == seat.active }.map {
            Rotation.Restriction(
                cookie: $0.cookie, owner: $0.owner, orientations: $0.orientations.mask(on: panel),
                reason: $0.reason)
        }
    }

    /// The one in force.
    var lock: LockStore.Lock? { locks[seat.activeName] }

    private var panel: PanelShape { settings.panel ?? detectedPanel }

    /// Locks the screen as the device is held now. If nobody claims the sensor, that takes a reading first.
    func lock(completion: @escaping LockCompletion) {
        poseRequest = poseRequest ?? hub.request(.displayAccelerometer)
        changeLock(then: completion) { [self] in
            $0 ?? LockStore.Lock(orientation: state.shown, isChosen: false)
        }
    }

    /// - Parameter list: Names one orientation.
    func lock(to list: OrientationList, completion: @escaping LockCompletion) {
        let edge = SensorOrientation.allCases.first {
            list.mask(on: panel).allows(InterfaceOrientation($0, panel: panel))
        }
        changeLock(then: completion) { _ in edge.map { LockStore.Lock(orientation: $0, isChosen: true) } }
    }

    func unlock(completion: @escaping () -> Void) {
        changeLock(then: { _ in completion() }, to: { _ in nil })
    }

    func restrict(to orientations: OrientationList, for owner: String, reason: String)
        throws(BusError) -> UInt32
    {
        guard entries.count(where: { $0.owner == owner }) < Rotation.restrictionsPerClient else {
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
        } while lastCookie == 0 || entries.contains { $0.cookie == lastCookie }
        entries.append(
            Entry(
                cookie: lastCookie, owner: owner, reason: reason.printable, session: seat.active,
                orientations: orientations))
        resolve()
        return lastCookie
    }

    func update(_ cookie: UInt32, of owner: String, to orientations: OrientationList)
        throws(BusError)
    {
        entries[try index(of: cookie, owner: owner)].orientations = orientations
        resolve()
    }

    func unrestrict(_ cookie: UInt32, of owner: String) throws(BusError) {
        entries.remove(at: try index(of: cookie, owner: owner))
        resolve()
    }

    /// Changes the lock at once, or after the changes that are waiting for a reading.
    private func changeLock(
        then completion: @escaping LockCompletion, to new: @escaping (LockStore.Lock?) -> LockStore.Lock?
    ) {
        let perform = { [self, asked = seat.activeName] in
            let session = asked ?? seat.activeName
            let lock = new(locks[session])
            locks[session] = lock
            resolve()
            completion { [self] in if locks[session] == lock, lock?.user == nil { locks[session]?.user = $0 }
            }
            _ = poseRequest.take()
        }
        if poseRequest == nil { perform() } else { hub.whenReady(.displayAccelerometer, perform: perform) }
    }

    private func index(of cookie: UInt32, owner: String) throws(BusError) -> Int {
        let index = entries.firstIndex { $0.cookie == cookie && $0.owner == owner }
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
            inputs.panel = panel
            inputs.defaults = settings.defaultOrientations.mask(on: panel)
            inputs.allowsUpsideDown = settings.allowsUpsideDown
            inputs.allowsOverriding = settings.allowsOverridingDefaults
            inputs.restrictions = restrictions.map(\.orientations)
            (inputs.lock, inputs.isLockChosen) = (lock?.orientation, lock?.isChosen ?? false)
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
