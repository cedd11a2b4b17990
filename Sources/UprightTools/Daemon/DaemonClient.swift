import OrientationCore
import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

/// A command's connection to the daemon. Methods that return an answer run the loop until it comes,
/// so they are not for use in a handler.
final class DaemonClient {
    /// Who provides `net.hadess.SensorProxy`.
    enum Provider: String {
        case upright
        /// A daemon without Upright's own interfaces.
        case stock = "iio-sensor-proxy"
    }

    /// Time enough to type a password.
    static let interactive: CallOptions = CallOptions(timeout: 300, allowsInteraction: true)
    /// The daemon answers from memory, so one that takes longer than this is stuck.
    private static let prompt: CallOptions = CallOptions(timeout: 10)

    let bus: Bus
    let loop: EventLoop = EventLoop()
    let connection: Connection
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

    // MARK: Asking

    /// Nil if no daemon is running.
    func provider() -> Provider? {
        guard let owner = owner(of: SensorProxy.busName) else { return nil }
        return owner == self.owner(of: Rotation.busName) ? .upright : .stock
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
            let options = action == nil ? Self.prompt : Self.interactive
            return try connection.callAndWait(member, of: object, arguments, options: options)
        } catch {
            guard error.meansAbsent, provider() == .stock else { throw explain(error, needing: action) }
            throw .failed(
                "this needs uprightd, but iio-sensor-proxy is running in its place. "
                    + "Run 'uprightctl doctor' for help.")
        }
    }

    func rotation() throws(CommandError) -> RotationReading {
        let reply = try call(
            "GetAll", of: Rotation.endpoint.properties, [.string(Rotation.endpoint.interface)])
        return RotationReading(values: reply.first?.asDictionary ?? [:])
    }

    func sensors() throws(CommandError) -> [SensorReport] {
        let reply = try call(Diagnostics.Method.listSensors.rawValue, of: Diagnostics.endpoint)
        return reply.first?.asList?.compactMap(SensorReport.init) ?? []
    }

    /// The accelerometer that turns the screen.
    func accelerometer() throws(CommandError) -> SensorReport {
        guard let sensor = try sensors().first(where: { $0.kind == .accelerometer && $0.role == .inUse })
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

    func restrictions() throws(CommandError) -> [Rotation.Restriction] {
        let reply = try call(Rotation.Method.listRestrictions.rawValue, of: Rotation.endpoint)
        return reply.first?.asList?.compactMap(Rotation.Restriction.init) ?? []
    }

    /// The process behind a name on the bus.
    func peer(_ name: String) -> Peer {
        let id = try? connection.callAndWait("GetConnectionUnixProcessID", of: .bus, [.string(name)])
            .first?.asUInt32
        return Peer(busName: name, processID: id, processName: id.flatMap(Process.name))
    }

    // MARK: Following

    /// Follows the daemon through restarts, for as long as the watch is kept.
    ///
    /// - Parameters:
    ///   - known: The owner of the daemon's name, from before the calls that a restart would undo.
    ///   - onChange: Told whether there is now a new daemon, or none.
    func watchRestarts(after known: String?, onChange: @escaping (_ isRunning: Bool) -> Void) -> NameWatch {
        var owner = known
        return NameWatch(Rotation.busName, on: connection) { newOwner in
            guard newOwner != owner else { return }
            owner = newOwner
            onChange(newOwner != nil)
        }
    }

    /// Asks for the panel's shape without waiting. The configuration can name another than the one detected.
    func askForPanel(then take: @escaping (PanelShape) -> Void) {
        connection.call(Diagnostics.Method.getStatus.rawValue, of: Diagnostics.endpoint) {
            take((try? $0.get().first).flatMap(DaemonStatus.init)?.panel ?? .detect())
        }
    }
}
