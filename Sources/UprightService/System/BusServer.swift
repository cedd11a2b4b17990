import UprightDBus
import UprightEngine
import UprightLinux
import UprightModel
import UprightProtocol

/// The daemon's connections and their objects. It hands calls to the engine, and keeps them until they are answered.
final class BusServer {
    var onEvent: (Event) -> Void = { _ in }
    /// The readers' figures, for `ListSensors`.
    var activities: () -> [SensorKey: Activity] = { [:] }
    /// The answer to a `Get` that need not become an event.
    var settledValue: (Property) -> Value? = { _ in nil }
    var onDisconnect: () -> Void = {}

    /// In the order of `Service.allCases`.
    private let connections: [Connection]
    private let sendOrder: SendOrder = SendOrder()
    private var departures: Subscription?
    private var unanswered: [Int: Call] = [:]
    private var lastCallID: Int = 0
    /// What the engine was last told.
    private var isCongested: Bool = false

    init(on bus: Bus, loop: EventLoop) throws(FatalError) {
        do {
            connections = try Service.allCases.map { _ throws(BusError) in try Connection(to: bus, on: loop) }
        } catch {
            throw FatalError(
                bus == .session
                    ? "Cannot connect to the session bus: \(error). Run it in a desktop session, or under dbus-run-session."
                    : "Cannot connect to the system bus: \(error). Start dbus, or use --session.")
        }
        sendOrder.onWritable = { [unowned self] in takeCongestion().map(onEvent) }
        // One rule for all clients: the bus allows a connection only so many.
        departures = Subscription(to: "NameOwnerChanged", of: .bus, where: [2: ""], on: self[.sensors]) {
            [unowned self] arguments in
            if let client = arguments.first?.asString, client.hasPrefix(":") { onEvent(.clientLeft(client)) }
        }
        for (service, connection) in zip(Service.allCases, connections) {
            connection.sendOrder = sendOrder
            connection.onWritable = sendOrder.onWritable
            connection.onDisconnect = { [unowned self] in onDisconnect() }
            ObjectServer.export(
                service.objects.map { Object(at: $0, with: $1, server: self) }, on: connection)
        }
    }

    subscript(service: Service) -> Connection { connections[Service.allCases.firstIndex(of: service) ?? 0] }

    func reply(to id: Int, with result: Result<[Value], BusError>) {
        let call = unanswered.removeValue(forKey: id)
        switch result {
        case .success(let values): call?.reply(values)
        case .failure(let error): call?.fail(error)
        }
    }

    func identify(_ client: String) {
        // The bus always answers in the end, and a timeout would leave the client nameless for good.
        let options = CallOptions(timeout: .infinity)
        self[.sensors].call("GetConnectionCredentials", of: .bus, [.string(client)], options: options) {
            [self] reply in
            // A call on one connection can be read after its sender's departure on another.
            if case .failure(let error) = reply, error.name == .nameHasNoOwner {
                return onEvent(.clientLeft(client))
            }
            let credentials = (try? reply.get().first?.asDictionary) ?? [:]
            let program = credentials["ProcessID"]?.asUInt32.flatMap(Process.name)
            onEvent(.identified(client, user: credentials["UnixUserID"]?.asUInt32, program: program))
        }
    }

    /// The event that tells the engine, if the bus has fallen behind or caught up since it was last told.
    func takeCongestion() -> Event? {
        guard isCongested != (sendOrder.isCongested || connections.contains(where: \.isCongested)) else {
            return nil
        }
        isCongested.toggle()
        return .congestion(isCongested)
    }

    private func get(_ property: Property, for call: Call) {
        guard let value = settledValue(property) else { return submit(.query(.get(property)), of: call) }
        call.reply([value])
        if let event = takeCongestion() { onEvent(event) }
    }

    private func submit(_ request: Request, of call: Call) {
        // A lock or a restriction belongs to the session in front, of which logind tells another connection.
        if case .control = request { self[.sensors].catchUp() }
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

        func getProperty(at index: Int, for call: Call) { server.get(properties[index], for: call) }

        func getAllProperties(for call: Call) { server.submit(.query(.getAll(properties)), of: call) }

        func handle(_ call: Call) throws(BusError) {
            server.submit(try Request(call, to: endpoint, activities: server.activities), of: call)
        }
    }
}
