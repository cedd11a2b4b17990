import UprightDBus
import UprightEngine
import UprightLinux
import UprightModel
import UprightProtocol

/// The daemon's connection and its objects. It hands calls to the engine, and keeps them until they are answered.
final class BusServer {
    let connection: Connection
    var onEvent: (Event) -> Void = { _ in }
    /// The readers' figures, for `ListSensors`.
    var activities: () -> [SensorKey: Activity] = { [:] }

    private var departures: Subscription?
    private var unanswered: [Int: Call] = [:]
    private var lastCallID: Int = 0
    /// What the engine was last told.
    private var isCongested: Bool = false

    init(on bus: Bus, loop: EventLoop) throws(FatalError) {
        do {
            connection = try Connection(to: bus, on: loop)
        } catch {
            throw FatalError(
                bus == .session
                    ? "Cannot connect to the session bus: \(error). Run it in a desktop session, or under dbus-run-session."
                    : "Cannot connect to the system bus: \(error). Start dbus, or use --session.")
        }
        connection.onWritable = { [unowned self] in takeCongestion().map(onEvent) }
        // One rule for all clients: the bus allows a connection only so many.
        departures = Subscription(to: "NameOwnerChanged", of: .bus, where: [2: ""], on: connection) {
            [unowned self] arguments in
            if let client = arguments.first?.asString, client.hasPrefix(":") { onEvent(.clientLeft(client)) }
        }
        let objects =
            SensorProxy.Object.allCases.map { ($0.endpoint, $0.interface) } + [
                (Hinge.endpoint, Hinge.interface), (Rotation.endpoint, Rotation.interface),
                (Diagnostics.endpoint, Diagnostics.interface),
            ]
        ObjectServer.export(objects.map { Object(at: $0, with: $1, server: self) }, on: connection)
    }

    func reply(to id: Int, with result: Result<[Value], BusError>) {
        let call = unanswered.removeValue(forKey: id)
        switch result {
        case .success(let values): call?.reply(values)
        case .failure(let error): call?.fail(error)
        }
    }

    func identify(_ client: String) {
        // The bus always answers in the end, and a timeout would leave the client nameless for good.
        connection.call(
            "GetConnectionUnixUser", of: .bus, [.string(client)], options: CallOptions(timeout: .infinity)
        ) {
            [self] reply in
            onEvent(.identified(client, user: try? reply.get().first?.asUInt32))
        }
    }

    /// The event that tells the engine, if the bus has fallen behind or caught up since it was last told.
    func takeCongestion() -> Event? {
        guard isCongested != connection.isCongested else { return nil }
        isCongested.toggle()
        return .congestion(isCongested)
    }

    private func submit(_ request: Request, of call: Call) {
        lastCallID += 1
        unanswered[lastCallID] = call
        onEvent(
            .call(
                MethodCall(
                    id: lastCallID, sender: call.sender, request: request,
                    allowsInteraction: call.allowsInteraction)))
    }

    private final class Object: BusObject {
        let path: String
        let interface: Interface

        private let endpoint: Endpoint
        private let properties: [Property]
        private unowned let server: BusServer

        init(at endpoint: Endpoint, with interface: Interface, server: BusServer) {
            self.endpoint = endpoint
            self.interface = interface
            self.server = server
            path = endpoint.path
            properties = interface.properties.compactMap { field in
                Property.all.first { $0.name == field.name }
            }
        }

        func getProperty(at index: Int, for call: Call) {
            server.submit(.query(.get(properties[index])), of: call)
        }

        func getAllProperties(for call: Call) { server.submit(.query(.getAll(properties)), of: call) }

        func handle(_ call: Call) throws(BusError) {
            server.submit(try Request(call, to: endpoint, activities: server.activities), of: call)
        }
    }
}
