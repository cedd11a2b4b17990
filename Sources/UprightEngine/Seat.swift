import UprightModel

/// A login session. Two with one name, one after the other, are different sessions.
struct Session: Hashable, Sendable {
    fileprivate let serial: Int
}

/// Who is in front of the machine, and whether it sleeps.
struct Seat: Sendable, CustomStringConvertible {
    /// A sleep is taken to be over after this long, should its end never be announced.
    private static let sleepTimeout: Duration = .seconds(60)

    /// What is made in it before logind answers belongs to the first session that logind names.
    private(set) var active: Session = Session(serial: 0)
    /// Nil until logind names one, which may be late or never. Empty while no session is in front.
    private(set) var activeName: String?
    /// Whether logind has named a session, or been found to be absent.
    private(set) var hasLogindAnswered: Bool = false
    private(set) var sleepDeadline: Instant = .never

    private var sessions: [String: Session] = [:]
    private var users: [String: UserID] = [:]
    private var activeUser: UserID?
    /// Every user who has been in front. Any other that polkit allows to claim is a service.
    private var people: Set<UserID> = []
    private var lastSerial: Int = -1

    var isAsleep: Bool { sleepDeadline != .never }

    /// Whether there are no sessions to tell users apart by.
    var isWithoutLogind: Bool { hasLogindAnswered && activeName == nil }

    var description: String {
        (activeName.map { $0.isEmpty ? "no session" : "session " + $0 } ?? "no logind")
            + (isAsleep ? ", asleep" : "")
    }

    /// Whether a client may learn the light, nearness and heading, and have its claims served.
    func mayRead(_ client: Client) -> Bool {
        guard !isWithoutLogind else { return true }
        guard let user = client.user else { return false }
        return user == 0 || user == activeUser || client.mayClaim && !people.contains(user)
    }

    func isInFront(_ client: Client) -> Bool { client.user != nil && client.user == activeUser }

    /// Whether the session still exists, or is the one that logind has yet to name.
    func exists(_ session: Session) -> Bool { activeName == nil || name(of: session) != nil }

    func name(of session: Session) -> String? { sessions.first { $0.value == session }?.key }

    mutating func note(_ event: LogindEvent, at now: Instant) {
        switch event {
        case .absent:
            // While logind restarts, the session that was in front still is.
            hasLogindAnswered = true
        case .appeared:
            break
        case .activated(let name):
            if sessions[name] == nil { lastSerial += 1 }
            active = sessions[name] ?? Session(serial: lastSerial)
            sessions[name] = active
            activeName = name
            hasLogindAnswered = true
        case .user(let user, let name):
            people.insert(user)
            if sessions[name] != nil { users[name] = user }
        case .ended(let name):
            sessions[name] = nil
            users[name] = nil
        case .sleeping:
            sleepDeadline = now + Self.sleepTimeout
        case .resumed:
            sleepDeadline = .never
        }
        activeUser = activeName.flatMap { users[$0] }
    }
}
