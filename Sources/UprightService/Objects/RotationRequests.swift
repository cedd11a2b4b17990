import OrientationCore
import UprightDBus
import UprightProtocol
import UprightText

/// The locks and restrictions that clients have asked for.
///
/// Each belongs to the session that was in front when it was made, and is in force only while that is.
struct RotationRequests {
    struct Lock: Equatable {
        let orientation: SensorOrientation
        var user: UInt32?
    }

    var session: SessionID = .none

    private var entries: [(restriction: Rotation.Restriction, session: SessionID)] = []
    private var locks: [SessionID: Lock] = [:]
    private var lastCookie: UInt32 = 0

    /// Those in force.
    var restrictions: [Rotation.Restriction] { entries.filter { $0.session == session }.map(\.restriction) }

    /// The one in force.
    var lock: Lock? {
        get { locks[session] }
        set { locks[session] = newValue }
    }

    mutating func restrict(to orientations: InterfaceOrientationMask, for owner: String, reason: String)
        throws(BusError) -> UInt32
    {
        guard entries.count(where: { $0.restriction.owner == owner }) < Rotation.restrictionsPerClient else {
            throw BusError(
                .limitsExceeded, "A client may hold \(Rotation.restrictionsPerClient) restrictions at most.")
        }
        guard entries.count < Rotation.restrictionsInAll else {
            throw BusError(
                .limitsExceeded,
                "All clients together may hold \(Rotation.restrictionsInAll) restrictions at most.")
        }
        repeat {
            lastCookie &+= 1
        } while lastCookie == 0 || entries.contains { $0.restriction.cookie == lastCookie }
        let restriction = Rotation.Restriction(
            cookie: lastCookie, owner: owner, orientations: orientations, reason: reason.printable)
        entries.append((restriction, session))
        return lastCookie
    }

    mutating func update(_ cookie: UInt32, of owner: String, to orientations: InterfaceOrientationMask)
        throws(BusError)
    {
        entries[try index(of: cookie, owner: owner)].restriction.orientations = orientations
    }

    mutating func unrestrict(_ cookie: UInt32, of owner: String) throws(BusError) {
        entries.remove(at: try index(of: cookie, owner: owner))
    }

    /// Ends a client's restrictions, and says whether it had any.
    mutating func forget(client: String) -> Bool {
        let count = entries.count
        entries.removeAll { $0.restriction.owner == client }
        return entries.count < count
    }

    mutating func forget(session: SessionID) {
        locks[session] = nil
    }

    private func index(of cookie: UInt32, owner: String) throws(BusError) -> Int {
        guard
            let index = entries.firstIndex(where: {
                $0.restriction.cookie == cookie && $0.restriction.owner == owner
            })
        else { throw BusError(.invalidArguments, "You hold no restriction with the cookie \(cookie).") }
        return index
    }
}
