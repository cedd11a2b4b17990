import UprightDBus

/// Tells the seat what logind says of it. Without logind it says nothing.
final class Logind {
    private static let name: String = "org.freedesktop.login1"
    static let manager: Endpoint = Endpoint(
        name: name, path: "/org/freedesktop/login1", interface: name + ".Manager")
    /// Built-in devices belong to the first seat.
    private static let seat: Endpoint = Endpoint(
        name: name, path: "/org/freedesktop/login1/seat/seat0", interface: name + ".Seat")

    private var mirror: PropertyMirror?
    private let subscriptions: [Subscription]

    /// - Parameter sessions: Those that an earlier daemon knew, and that may have ended since.
    init(on connection: Connection, telling seat: Seat, checking sessions: [String]) {
        for session in sessions where !session.isEmpty {
            connection.call("GetSession", of: Self.manager, [.string(session)]) { reply in
                if case .failure(let error) = reply, error.name.rawValue == Self.name + ".NoSuchSession" {
                    seat.end(session)
                }
            }
        }
        subscriptions = [
            Subscription(to: "PrepareForSleep", of: Self.manager, on: connection) {
                ($0.first?.asBool).map(seat.noteSleep)
            },
            Subscription(to: "SessionRemoved", of: Self.manager, on: connection) {
                ($0.first?.asString).map(seat.end)
            },
        ]
        // While logind restarts, the session that was active still is.
        mirror = PropertyMirror(of: Self.seat, on: connection) { [weak self] _ in
            (self?.mirror?.values["ActiveSession"]?.asList?.first?.asString).map(seat.activate)
        }
    }
}
