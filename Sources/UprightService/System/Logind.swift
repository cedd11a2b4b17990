import UprightDBus
import UprightEngine

/// Tells the engine what logind says of the seat, its sessions, sleep and the lid.
final class Logind {
    private static let name: String = "org.freedesktop.login1"
    private static let manager: Endpoint = Endpoint(
        name: name, path: "/org/freedesktop/login1", interface: name + ".Manager")
    /// Built-in devices belong to the first seat.
    private static let seat: Endpoint = Endpoint(
        name: name, path: "/org/freedesktop/login1/seat/seat0", interface: name + ".Seat")
    /// Seconds for an answer about the lid.
    private static let lidTimeout: Double = 1

    var onEvent: (Event) -> Void = { _ in }

    private let connection: Connection
    private var mirror: PropertyMirror?
    private var subscriptions: [Subscription] = []

    init(on connection: Connection) {
        self.connection = connection
        subscriptions = [
            Subscription(to: "PrepareForSleep", of: Self.manager, on: connection) {
                [unowned self] arguments in
                if let isStarting = arguments.first?.asBool {
                    onEvent(.logind(isStarting ? .sleeping : .resumed))
                }
            },
            Subscription(to: "SessionRemoved", of: Self.manager, on: connection) { [unowned self] arguments in
                if let name = arguments.first?.asString { onEvent(.logind(.ended(session: name))) }
            },
        ]
        mirror = PropertyMirror(of: Self.seat, on: connection) { [unowned self] in noteSeat($0) }
    }

    func askLid() {
        get("LidClosed", of: Self.manager, timeout: Self.lidTimeout) { [self] in
            onEvent(.lid(isClosed: $0?.asBool))
        }
    }

    func check(session name: String) {
        guard !name.isEmpty else { return }
        connection.call("GetSession", of: Self.manager, [.string(name)]) { [self] reply in
            guard case .failure(let error) = reply, error.name.rawValue == Self.name + ".NoSuchSession" else {
                return
            }
            onEvent(.logind(.ended(session: name)))
        }
    }

    private func noteSeat(_ event: PropertyMirror.Event) {
        guard let fields = mirror?.values["ActiveSession"]?.asList, let name = fields.first?.asString else {
            return onEvent(.logind(.absent))
        }
        onEvent(.logind(.activated(session: name)))
        if case .appeared = event { onEvent(.logind(.appeared)) }
        guard !name.isEmpty, case .objectPath(let path) = fields.last else { return }
        let session = Endpoint(name: Self.name, path: path, interface: Self.name + ".Session")
        get("User", of: session, timeout: .infinity) { [self] value in
            if let user = value?.asList?.first?.asUInt32 { onEvent(.logind(.user(user, ofSession: name))) }
        }
    }

    private func get(
        _ property: String, of object: Endpoint, timeout: Double, completion: @escaping (Value?) -> Void
    ) {
        let arguments: [Value] = [.string(object.interface), .string(property)]
        connection.call("Get", of: object.properties, arguments, options: CallOptions(timeout: timeout)) {
            completion(try? $0.get().first)
        }
    }
}
