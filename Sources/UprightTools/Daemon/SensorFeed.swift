import OrientationCore
import UprightDBus
import UprightProtocol

/// Claims sensors and follows their readings for as long as it is kept, through restarts of the daemon.
/// It works with iio-sensor-proxy too.
final class SensorFeed {
    enum Event {
        /// A daemon has answered the claims, and `values` is current.
        case appeared
        /// These properties have new values, in the order of the interface.
        case changed([SensorProxy.Property])
        /// No daemon is running.
        case absent
        /// Comes before `appeared`. That sensor's readings will not be live.
        case refused(SensorKind, BusError)
    }

    /// Empty without a daemon.
    private(set) var values: [SensorProxy.Property: Value] = [:]

    private let connection: Connection
    private let kinds: [SensorKind]
    private let onEvent: (Event) -> Void
    private var nameWatch: NameWatch?
    private var subscriptions: [Subscription] = []
    private var owner: String?
    private var unanswered: Int = 0

    /// - Parameter onEvent: Gets `appeared` or `absent` soon, then each change.
    init(claiming kinds: [SensorKind], from daemon: DaemonClient, onEvent: @escaping (Event) -> Void) {
        connection = daemon.connection
        self.kinds = kinds
        self.onEvent = onEvent
        nameWatch = NameWatch(SensorProxy.busName, on: connection) { [weak self] in self?.follow($0) }
    }

    var orientation: SensorOrientation? { values[.orientation]?.asString.flatMap(SensorOrientation.init) }

    func has(_ kind: SensorKind) -> Bool { values[kind.presence]?.asBool ?? false }

    private func follow(_ newOwner: String?) {
        owner = newOwner
        values = [:]
        subscriptions = []
        guard let newOwner else { return onEvent(.absent) }
        unanswered = 0
        for object in SensorProxy.Object.allCases {
            var peer = object.endpoint
            peer.name = newOwner
            subscriptions.append(
                Subscription(
                    to: "PropertiesChanged", of: peer.properties, where: [0: peer.interface], on: connection
                ) { [weak self] in self?.take($0.dropFirst().first) })
            for kind in kinds where kind.object == object { claim(kind, of: peer) }
            fetch(from: peer)
        }
    }

    private func claim(_ kind: SensorKind, of peer: Endpoint) {
        ask(kind.claimMethod, of: peer) { feed, reply in
            guard case .failure(let error) = reply else { return }
            // iio-sensor-proxy keeps the compass for geoclue, which must not spoil the other readings.
            if kind != .compass || feed.kinds == [.compass] { feed.onEvent(.refused(kind, error)) }
        }
    }

    private func fetch(from peer: Endpoint) {
        ask("GetAll", of: peer.properties, [.string(peer.interface)]) { feed, reply in
            feed.take(try? reply.get().first)
        }
    }

    /// Makes one of the calls that `appeared` waits for.
    private func ask(
        _ member: String, of peer: Endpoint, _ arguments: [Value] = [],
        then handle: @escaping (SensorFeed, Result<[Value], BusError>) -> Void
    ) {
        unanswered += 1
        connection.call(member, of: peer, arguments) { [weak self] reply in
            guard let self, owner == peer.name, connection.isConnected else { return }
            // The daemon went away meanwhile, and the name watch is about to say so.
            if case .failure(let error) = reply, error.meansAbsent { return }
            handle(self, reply)
            unanswered -= 1
            if unanswered == 0 { onEvent(.appeared) }
        }
    }

    private func take(_ properties: Value?) {
        let news = properties?.asDictionary ?? [:]
        let changed = SensorProxy.Property.allCases.filter { property in
            news[property.rawValue].map { values.updateValue($0, forKey: property) != $0 } ?? false
        }
        if unanswered == 0, !changed.isEmpty { onEvent(.changed(changed)) }
    }
}
