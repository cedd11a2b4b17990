import OrientationCore
import UprightClient
import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

/// A command's connection to the daemon. Methods that return an answer run the loop until it comes,
/// so they are not for use in a handler.
final class DaemonConnection {
    /// Who provides `net.hadess.SensorProxy`.
    enum Provider: String {
        case upright
        /// A daemon without Upright's own interfaces.
        case stock = "iio-sensor-proxy"
    }

    /// Seconds enough to type a password.
    static let passwordTimeout: Double = 300
    private static let interactive: CallOptions = CallOptions(
        timeout: passwordTimeout, allowsInteraction: true)

    let bus: Bus
    let loop: EventLoop = EventLoop()
    let connection: Connection
    /// Kept here, since its claims last as long as the connection.
    private(set) var client: SensorClient?
    private var outcome: Result<Void, CommandError>?

    /// Joins the bus that `--session` selects. The daemon need not be running.
    init(_ arguments: Arguments) throws(CommandError) {
        bus = arguments.has(.session) ? .session : .system
        do {
            connection = try Connection(to: bus, on: loop)
        } catch {
            let name = bus == .session ? "session" : "system"
            throw .failed("cannot reach the \(name) bus: \(error.description.printable). Is D-Bus running?")
        }
        connection.onDisconnect = { [weak self] in self?.fail(.failed("the connection to the bus is lost.")) }
    }

    // MARK: Running

    /// Handles events until `finish` or `fail` is called, the bus goes away, or the condition holds.
    func run(for seconds: Double = .infinity, until condition: () -> Bool = { false }) throws(CommandError) {
        loop.run(for: seconds) { outcome != nil || condition() }
        defer { outcome = nil }
        try outcome?.get()
    }

    func finish() {
        outcome = outcome ?? .success(())
    }

    /// Makes `run` throw.
    func fail(_ error: CommandError) {
        outcome = outcome ?? .failure(error)
    }

    /// Handles signals on the loop instead of dying of them.
    func watch(
        _ signals: [UnixSignal] = UnixSignal.stops, handler: @escaping (UnixSignal) -> Void
    ) throws(CommandError) {
        do {
            try loop.watch(signals: signals, handler: handler)
        } catch {
            throw .failed("cannot watch for signals: \(error).")
        }
    }

    // MARK: Calls

    /// Nil if no daemon is running.
    func provider() -> Provider? {
        guard owner(of: SensorProxy.busName) != nil else { return nil }
        return owner(of: Rotation.busName) != nil ? .upright : .stock
    }

    /// Has the bus start the daemon, which udev does not do on a machine with no sensor.
    /// If it cannot, the next call says that the daemon is not running.
    func startDaemon() {
        _ = try? connection.callAndWait(
            "StartServiceByName", of: .bus, [.string(Rotation.busName), .uint32(0)])
    }

    func owner(of name: String) -> String? {
        try? connection.callAndWait("GetNameOwner", of: .bus, [.string(name)]).first?.asString
    }

    /// - Parameter action: The polkit action behind the method, for the message if it is refused.
    @discardableResult
    func call(
        _ member: String, of object: Endpoint, _ arguments: [Value] = [], needing action: PolkitAction? = nil
    ) throws(CommandError) -> [Value] {
        do {
            let options = action == nil ? CallOptions(timeout: SensorClient.stallTimeout) : Self.interactive
            return try connection.callAndWait(member, of: object, arguments, options: options)
        } catch {
            if error.meansAbsent, provider() == .stock { throw explain(.unsupported) }
            // The daemon denies access both when polkit says no and when it says nothing. Its status tells which.
            if let action, error.name == .accessDenied, try !status().hasPolkitFailed {
                throw .failed(action.refusal)
            }
            throw explain(error)
        }
    }

    func rotation() throws(CommandError) -> RotationProperties {
        let reply = try call(
            "GetAll", of: Rotation.endpoint.properties, [.string(Rotation.endpoint.interface)])
        return RotationProperties(reply.first?.asDictionary ?? [:])
    }

    func sensors() throws(CommandError) -> [SensorReport] {
        // The daemon describes the light, proximity and compass sensors in full only to a client that has read them.
        let sensors = SensorProxy.Object.main.endpoint
        _ = try call("GetAll", of: sensors.properties, [.string(sensors.interface)])
        let reply = try call(Diagnostics.Method.listSensors.rawValue, of: Diagnostics.endpoint)
        return reply.first?.asList?.compactMap(SensorReport.init) ?? []
    }

    /// The accelerometer that turns the screen.
    func accelerometer() throws(CommandError) -> SensorReport {
        guard let sensor = try sensors().first(where: { $0.kind == .accelerometer && $0.usage == .inUse })
        else {
            throw .failed("no accelerometer is in use. Run 'uprightctl doctor' to see why.")
        }
        return sensor
    }

    func status() throws(CommandError) -> DaemonStatus {
        let reply = try call(Diagnostics.Method.getStatus.rawValue, of: Diagnostics.endpoint)
        guard let status = reply.first.flatMap(DaemonStatus.init) else {
            throw .failed("the daemon's status is not understood. Restart it, in case it was upgraded.")
        }
        return status
    }

    func heldRestrictions() throws(CommandError) -> [HeldRestriction] {
        let reply = try call(Rotation.Method.listRestrictions.rawValue, of: Rotation.endpoint)
        let setAside = try status().setAside
        return (reply.first?.asList ?? []).compactMap(Rotation.Restriction.init).map {
            HeldRestriction(
                restriction: $0, holder: process(of: $0.owner), isSetAside: setAside.contains($0.cookie))
        }
    }

    /// The process behind a name on the bus.
    func process(of name: String) -> ClientProcess {
        let id = try? connection.callAndWait("GetConnectionUnixProcessID", of: .bus, [.string(name)])
            .first?.asUInt32
        return ClientProcess(busName: name, processID: id, processName: id.flatMap(Process.name))
    }

    // MARK: Claims

    /// Makes claims for a command that runs until it is stopped. The client retries after each fault.
    ///
    /// A refusal at the very start ends the command. Any other fault but the daemon's absence is noted once.
    func follow(
        _ request: ClientRequest, onChange: @escaping (_ old: DaemonState, _ new: DaemonState) -> Void
    ) {
        var noted: Set<ClientFault> = []
        client = SensorClient(on: connection, request, allowsInteraction: true) { [unowned self] old, new in
            onChange(old, new)
            guard let fault = new.fault, fault != .absent, outcome == nil else {
                noted = []
                return
            }
            if old == DaemonState(), fault.isRefusal { return fail(explain(fault)) }
            if noted.insert(fault).inserted { Output.note("Waiting, because \(explain(fault))") }
        }
    }

    /// Makes claims and waits for them. Any fault until then is thrown.
    func acquire(
        _ request: ClientRequest,
        onChange: @escaping (_ old: DaemonState, _ new: DaemonState) -> Void = { _, _ in }
    ) throws(CommandError) -> SensorClient {
        let client = SensorClient(on: connection, request, allowsInteraction: true, onChange: onChange)
        self.client = client
        try run { !client.isWaiting || client.state.fault != nil }
        if let fault = client.state.fault { throw explain(fault) }
        return client
    }
}
