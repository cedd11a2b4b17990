import UprightDBus
import UprightProtocol

/// The connection that owns one of the daemon's names, and a copy of its properties.
final class Peer {
    /// Its unique name.
    let owner: String

    private var mirrors: [Endpoint: PropertyMirror] = [:]
    private var unfetched: Set<Endpoint> = []
    private var subscriptions: [Subscription] = []

    /// - Parameter onChange: Gets the names that were signalled, or none when the properties have been fetched.
    init(
        of service: Service, owner: String, on connection: Connection, onChange: @escaping ([String]) -> Void
    ) {
        self.owner = owner
        for (object, interface) in service.objects where !interface.properties.isEmpty {
            unfetched.insert(object)
            mirrors[object] = PropertyMirror(of: address(object), on: connection) { [weak self] event in
                self?.unfetched.remove(object)
                if case .changed(let values) = event { onChange(Array(values.keys)) } else { onChange([]) }
            }
        }
    }

    var isFetched: Bool { unfetched.isEmpty }

    /// The properties of all its objects.
    var values: [String: Value] {
        mirrors.values.reduce(into: [:]) { $0.merge($1.values) { first, _ in first } }
    }

    /// The object on this very connection, whoever owns the name by the time that a call arrives.
    func address(_ object: Endpoint) -> Endpoint {
        Endpoint(name: owner, path: object.path, interface: object.interface)
    }

    func subscribe(
        to signal: String, of object: Endpoint, on connection: Connection,
        handler: @escaping ([Value]) -> Void
    ) {
        subscriptions.append(Subscription(to: signal, of: address(object), on: connection, handler: handler))
    }
}
