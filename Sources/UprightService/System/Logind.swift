import UprightDBus
import UprightLinux

/// What logind says of the seat and of sleep. Without logind it says nothing.
final class Logind {
    private static let name: String = "org.freedesktop.login1"
    private static let manager: Endpoint = Endpoint(
        name: name, path: "/org/freedesktop/login1", interface: name + ".Manager")
    /// Built-in devices belong to the first seat.
    private static let seat: Endpoint = Endpoint(
        name: name, path: "/org/freedesktop/login1/seat/seat0", interface: name + ".Seat")
    /// Seconds awake after which a sleep is taken to be over, should its end never be announced.
    private static let longestFallingAsleep: Double = 60

    var onSleep: (Bool) -> Void = { _ in }
    /// Gets the session that is now in front.
    var onSwitch: (SessionID) -> Void = { _ in }
    var onLogout: (SessionID) -> Void = { _ in }

    private let loop: EventLoop
    private var mirror: PropertyMirror?
    private var subscriptions: [Subscription] = []
    private var alarm: EventLoop.Timer?

    init(on connection: Connection) {
        loop = connection.loop
        // While logind restarts, the session that was in front still is.
        mirror = PropertyMirror(of: Self.seat, on: connection) { [weak self] _ in
            guard let id = self?.mirror?.values["ActiveSession"]?.asList?.first?.asString else { return }
            self?.onSwitch(SessionID(rawValue: id))
        }
        subscriptions = [
            Subscription(to: "PrepareForSleep", of: Self.manager, on: connection) { [weak self] arguments in
                if let isAsleep = arguments.first?.asBool { self?.noteSleep(isAsleep) }
            },
            Subscription(to: "SessionRemoved", of: Self.manager, on: connection) { [weak self] arguments in
                if let id = arguments.first?.asString { self?.onLogout(SessionID(rawValue: id)) }
            },
        ]
    }

    private func noteSleep(_ isAsleep: Bool) {
        alarm?.cancel()
        if isAsleep {
            alarm = loop.schedule(after: Self.longestFallingAsleep) { [weak self] in self?.onSleep(false) }
        }
        onSleep(isAsleep)
    }
}

/// A login session, by logind's name for it.
struct SessionID: Hashable {
    /// Nobody is in front, or there is no logind.
    static let none: SessionID = SessionID(rawValue: "")

    let rawValue: String
}
