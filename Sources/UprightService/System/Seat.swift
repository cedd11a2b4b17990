import UprightLinux

/// A login session. Two with one name, one after the other, are different sessions.
struct Session: Hashable {
    fileprivate let serial: Int
}

/// The one place that knows the active session, and whether the machine sleeps.
final class Seat {
    enum Event: Equatable {
        case activated(Session)
        case ended(Session)
        case sleeping
        case resumed
    }

    /// Seconds awake after which a sleep is taken to be over, should its end never be announced.
    private static let sleepTimeout: Double = 60

    let events: Broadcast<Event> = Broadcast()
    /// It has no name until logind answers, which may be late or never. What was made in it meanwhile stays.
    private(set) var active: Session = Session(serial: 0)

    private let loop: EventLoop
    /// By logind's name, which is empty while nobody is active.
    private var sessions: [String: Session] = [:]
    private var lastSerial: Int = -1
    private var sleepTimer: EventLoop.Timer?

    init(on loop: EventLoop) {
        self.loop = loop
    }

    func activate(_ name: String) {
        if sessions[name] == nil { lastSerial += 1 }
        active = sessions[name] ?? Session(serial: lastSerial)
        sessions[name] = active
        events.send(.activated(active))
    }

    func end(_ name: String) {
        if let session = sessions.removeValue(forKey: name) { events.send(.ended(session)) }
    }

    func noteSleep(isStarting: Bool) {
        sleepTimer?.cancel()
        if isStarting {
            sleepTimer = loop.schedule(after: Self.sleepTimeout) { [self] in events.send(.resumed) }
        }
        events.send(isStarting ? .sleeping : .resumed)
    }
}
