import UprightLinux

/// A login session. Two with one name, one after the other, are different sessions.
struct Session: Hashable {
    fileprivate let serial: Int
}

/// The one place that knows the active session, and whether the machine sleeps.
final class Seat {
    enum Event: Equatable {
        case activated(Session)
        case ended(name: String)
        case sleeping
        case resumed
    }

    /// Seconds awake after which a sleep is taken to be over, should its end never be announced.
    private static let sleepTimeout: Double = 60

    let events: Broadcast<Event> = Broadcast()
    /// What is made in it before logind answers belongs to the first session that logind names.
    private(set) var active: Session = Session(serial: 0)
    /// Nil until logind answers, which may be late or never. Empty while no session is active.
    private(set) var activeName: String?

    private let loop: EventLoop
    private var sessions: [String: Session] = [:]
    private var lastSerial: Int = -1
    private var sleepTimer: EventLoop.Timer?

    init(on loop: EventLoop) {
        self.loop = loop
    }

    func activate(_ name: String) {
        if sessions[name] == nil { lastSerial += 1 }
        active = sessions[name] ?? Session(serial: lastSerial)
        (sessions[name], activeName) = (active, name)
        events.send(.activated(active))
    }

    func end(_ name: String) {
        sessions[name] = nil
        events.send(.ended(name: name))
    }

    func noteSleep(isStarting: Bool) {
        sleepTimer?.cancel()
        if isStarting {
            sleepTimer = loop.schedule(after: Self.sleepTimeout) { [self] in events.send(.resumed) }
        }
        events.send(isStarting ? .sleeping : .resumed)
    }
}
