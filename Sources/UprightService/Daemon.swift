import OrientationCore
import UprightDBus
import UprightHardware
import UprightLinux
import UprightProtocol

/// Wires the parts together, and runs them on the main thread's event loop.
final class Daemon {
    /// Seconds that discovery may hold up the name. A device that takes longer is announced late.
    private static let discoveryDeadline: Double = 1
    /// Seconds that workers get, at exit, to switch their buffers off.
    private static let exitDeadline: Double = 1.5

    private let options: DaemonOptions
    private let loop: EventLoop = EventLoop()
    private let configuration: Configuration
    private let connection: Connection
    private let authority: Authority
    private let logind: Logind
    private let sensors: SensorBank
    private let rotation: RotationObject
    private let desks: [ClaimDesk]
    private let diagnostics: DiagnosticsObject
    private var subscriptions: [Subscription] = []
    private var outcome: Result<Void, FatalError>?

    init(options: DaemonOptions) throws(FatalError) {
        self.options = options
        // Before any thread starts, so that all of them inherit the mask.
        UnixSignal.block(Self.signals)
        configuration = try Configuration(path: options.configurationPath)
        let simulated = try Self.simulatedSensors(options)
        connection = try Self.connect(to: options.bus, on: loop)
        do {
            sensors = try SensorBank(simulating: simulated, settings: configuration.settings, on: loop)
        } catch {
            throw FatalError("Cannot start: \(error).")
        }
        authority = Authority(on: connection)
        logind = Logind(on: connection)
        rotation = RotationObject(on: connection, authority: authority)
        desks = SensorKind.allCases.map { [sensors, rotation, connection, authority] kind in
            ClaimDesk(slot: sensors[kind], on: connection, authority: authority) { rotation.state.published }
        }
        diagnostics = DiagnosticsObject(
            on: connection, authority: authority, sensors: sensors, desks: desks, rotation: rotation,
            configuration: configuration)
    }

    /// Serves until it is told to stop, is replaced, or loses the bus.
    func run() throws(FatalError) {
        try wire()
        applySettings()
        loop.run(for: Self.discoveryDeadline) { sensors.discovery.isComplete || outcome != nil }
        sensors.settle()
        if outcome == nil {
            BusNames.request(on: connection, bus: options.bus, replacing: options.replaces) {
                [self] failure in
                if let failure { finish(.failure(failure)) } else { sensors.announce() }
            }
        }
        loop.run { outcome != nil }
        sensors.isPaused = true
        loop.run(for: Self.exitDeadline) { sensors.isIdle }
        try outcome?.get()
    }

    private static let signals: [UnixSignal] = [.terminate, .interrupt, .hangUp]

    private static func simulatedSensors(_ options: DaemonOptions) throws(FatalError) -> [Sensor] {
        guard let path = options.tracePath else {
            return Sensor.fakes + (options.simulates ? [.simulatedAccelerometer] : [])
        }
        do {
            return Sensor.fakes + [try .playing(traceAt: path)]
        } catch {
            throw FatalError(error.description)
        }
    }

    private static func connect(to bus: Bus, on loop: EventLoop) throws(FatalError) -> Connection {
        do {
            return try Connection(to: bus, on: loop)
        } catch {
            throw FatalError(
                bus == .session
                    ? "Cannot connect to the session bus: \(error). Run it in a desktop session, or under dbus-run-session."
                    : "Cannot connect to the system bus: \(error). Start dbus, or use --session.")
        }
    }

    private func wire() throws(FatalError) {
        do {
            try loop.watch(signals: Self.signals) { [self] in $0 == .hangUp ? reload() : finish(.success(()))
            }
        } catch {
            throw FatalError("Cannot handle signals: \(error).")
        }
        let proxies = SensorProxy.Object.allCases.map { SensorProxyObject($0, desks: desks) }
        ObjectServer.export(proxies + [rotation, diagnostics], on: connection)

        sensors.onChange = { [self] kind, isNewReading in
            if kind == .accelerometer { rotation.follow(sensors[kind].reading?.posture) }
            desk(for: kind)?.publish(isNewReading: isNewReading)
        }
        sensors.onSample = diagnostics.forward
        sensors.discovery.onDisplayChange = { [self] in applySettings() }
        rotation.onChange = { [self] in desk(for: .accelerometer)?.publish() }

        logind.onSleep = { [self] isAsleep in
            // Also on waking, in case the sleep was not announced: some buffers do not survive one.
            sensors.isPaused = true
            guard !isAsleep, outcome == nil else { return }
            sensors.discovery.rescan()
            sensors.isPaused = false
        }
        logind.onSwitch = { [self] session in
            authority.session = session
            rotation.switchTo(session)
            diagnostics.switchTo(session)
        }
        logind.onLogout = rotation.forget(session:)

        connection.onDisconnect = { [self] in finish(.failure(FatalError("The bus has gone away."))) }
        connection.onWritable = { [self] in
            rotation.publish()
            for desk in desks { desk.publish() }
        }
        subscriptions = [
            // One rule for all clients: the bus allows a connection only so many.
            Subscription(to: "NameOwnerChanged", of: .bus, where: [2: ""], on: connection) {
                [self] arguments in
                if let client = arguments.first?.asString, client.hasPrefix(":") { forget(client) }
            },
            Subscription(to: "NameLost", of: .bus, where: [0: SensorProxy.busName], on: connection) {
                [self] _ in
                Log.info("Replaced by another daemon.")
                finish(.success(()))
            },
        ]
    }

    private func desk(for kind: SensorKind) -> ClaimDesk? {
        desks.first { $0.kind == kind }
    }

    private func forget(_ client: String) {
        authority.forget(client)
        for desk in desks { desk.release(client) }
        rotation.forget(client: client)
        diagnostics.forget(client)
    }

    private func reload() {
        configuration.reload()
        applySettings()
        sensors.discovery.rescan()
    }

    private func applySettings() {
        let settings = configuration.settings
        authority.policy = options.bus == .session ? .allowAll : settings.requiresPolkit ? .askPolkit : .kiosk
        rotation.apply(settings)
        sensors.settings = settings
    }

    private func finish(_ result: Result<Void, FatalError>) {
        outcome = outcome ?? result
    }
}
