/// A copy of a remote interface's properties that follows changes, and restarts of the service.
package final class PropertyMirror {
    package enum Event {
        /// The name has a new owner, whose properties are now here.
        case appeared
        /// These properties were signalled, perhaps with the values that they had.
        case changed([String: Value])
        /// Nobody owns the name, or its owner has no such interface.
        case absent
    }

    package private(set) var values: [String: Value] = [:]
    /// The unique name of the peer whose properties these are.
    package private(set) var owner: String?

    private let object: Endpoint
    private weak var connection: Connection?
    private let onEvent: (Event) -> Void
    private var nameWatch: NameWatch?
    private var changes: Subscription?
    private var generation: Int = 0

    /// - Parameter onEvent: Gets `appeared` or `absent` soon, then each change.
    package init(of object: Endpoint, on connection: Connection, onEvent: @escaping (Event) -> Void) {
        self.object = object
        self.connection = connection
        self.onEvent = onEvent
        nameWatch = NameWatch(object.name, on: connection) { [weak self] in self?.follow($0) }
    }

    private func follow(_ newOwner: String?) {
        generation += 1
        changes = nil
        guard let newOwner, let connection else { return forget() }
        let peer = Endpoint(name: newOwner, path: object.path, interface: object.interface)
        changes = Subscription(
            to: "PropertiesChanged", of: peer.properties, where: [0: object.interface], on: connection
        ) { [weak self] arguments in
            self?.apply(arguments, from: peer)
        }
        fetch(from: peer)
    }

    private func fetch(from peer: Endpoint) {
        connection?.call("GetAll", of: peer.properties, [.string(peer.interface)]) {
            [weak self, generation] reply in
            guard let self, generation == self.generation else { return }
            if case .failure(let error) = reply, error.name == .noReply { return fetch(from: peer) }
            guard let fetched = try? reply.get().first?.asDictionary else { return forget() }
            let isNew = owner != peer.name
            owner = peer.name
            values = fetched
            onEvent(isNew ? .appeared : .changed(fetched))
        }
    }

    private func apply(_ arguments: [Value], from peer: Endpoint) {
        guard arguments.count == 3, let changed = arguments[1].asDictionary else { return }
        // A change ahead of the first answer is in that answer too. If the object was missing then,
        // this is the sign that it has come.
        guard owner == peer.name else { return fetch(from: peer) }
        values.merge(changed) { _, new in new }
        if arguments[2].asList?.isEmpty == false { fetch(from: peer) }
        if !changed.isEmpty { onEvent(.changed(changed)) }
    }

    private func forget() {
        owner = nil
        values = [:]
        onEvent(.absent)
    }
}
