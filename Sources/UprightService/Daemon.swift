import OrientationCore
import UprightDBus
import UprightHardware
import UprightLinux
import UprightModel
import UprightProtocol

/// Builds the parts in the order in which events flow, and runs them on the main thread's event loop.
final class Daemon {
    /// Seconds that discovery may hold up the name. A device that takes longer is announced late.
    private static let discoveryDeadline: Double = 1
    /// Seconds that readers get, at exit, to switch their buffers off.
    private static let exitDeadline: Double = 1.5
    private static let signals: [UnixSignal] = [.terminate, .interrupt, .hangUp]

    private let options: DaemonOptions
    private let loop: EventLoop = EventLoop()
    private let configuration: Configuration
    private let server: BusServer
    private let logind: Logind
    private let discovery: SensorDiscovery
    private let readers: ReaderPool
    private let hub: SensorHub
    private let isSeatKnown: () -> Bool
    private var outcome: Result<Void, FatalError>?

    init(options: DaemonOptions) throws(FatalError) {
        self.options = options
        // Either file may be a pipe that never ends. Nothing needs undoing yet, so a signal can end the program.
        UnixSignal.block([.hangUp])
        UnixSignal.exitQuietly(on: [.terminate, .interrupt])
        configuration = try Configuration(path: options.configurationPath)
        let (settings, trace) = (configuration.changes, try Self.trace(options))
        let simulated =
            Sensor.fakes + (trace?.sensors ?? (options.simulates ? [.simulatedAccelerometer] : []))
        // Before any thread starts, so that all of them inherit the mask.
        UnixSignal.block(Self.signals)
        server = try BusServer(on: options.bus, loop: loop)
        do {
            discovery = try SensorDiscovery(simulating: simulated, on: loop)
            readers = try ReaderPool(for: discovery.catalogs, on: loop)
        } catch {
            throw FatalError("Cannot start: \(error).")
        }
        let locks = LockStore(file: RuntimeFile("locks"))
        let seat = Seat(on: loop)
        // A stored lock must be in force before a desktop asks.
        isSeatKnown = { locks.sessions.isEmpty || seat.activeName != nil }
        logind = Logind(on: server.connection, telling: seat, checking: locks.sessions)
        // udev's events can be lost, during a sleep above all.
        seat.events.listen { [discovery] in if $0 == .resumed { discovery.rescan() } }
        readers.events.listen { [discovery] in if $0.event == .vanished { discovery.rescan() } }
        settings.listen { [discovery] _ in discovery.rescan() }

        hub = SensorHub(
            catalogs: discovery.catalogs, events: readers.events, settings: settings, seat: seat, on: loop)
        hub.orders.listen(readers.follow)
        let policy = RotationPolicy(
            hub: hub, seat: seat, settings: settings, displays: discovery.displays,
            departures: server.departures, locks: locks)
        let authority = Authority(on: options.bus, server: server, seat: seat, settings: settings)
        // Made first, so that they signal first: small clients see only the first of several signals.
        let publishers = SensorKind.allCases.map { [hub, server] in
            SensorPublisher($0, hub: hub, policy: policy, authority: authority, server: server)
        }
        let appClaims = ClaimHandler(
            for: ClaimableRole(role: .displayAccelerometer, hub: hub), authority: authority, server: server)
        let watchLid: LidWatch.Factory = { [server] in
            LidWatch(on: server.connection, simulated: trace?.isLidClosed, onChange: $0)
        }
        let hinge = HingeMonitor(hub: hub, seat: seat, settings: settings, watchLid: watchLid, on: loop)
        let objects: [any BusObject] = [
            HingeObject(monitor: hinge, authority: authority, server: server),
            RotationObject(policy: policy, claims: appClaims, authority: authority, server: server),
            DiagnosticsObject(
                hub: hub, readers: readers, policy: policy, publishers: publishers, appClaims: appClaims,
                configuration: configuration,
                stream: SampleStream(ofDisplayIn: hub, seat: seat, authority: authority, server: server),
                hingeStream: SampleStream(
                    of: hinge, in: hub, watchLid: watchLid, seat: seat, authority: authority, server: server)),
        ]
        ObjectServer.export(
            SensorProxy.Object.allCases.map { SensorProxyObject($0, publishers: publishers) } + objects,
            on: server.connection)
    }

    /// Serves until it is told to stop, is replaced, or loses the bus.
    func run() throws(FatalError) {
        do {
            try loop.watch(signals: Self.signals) { [self] in
                $0 == .hangUp ? configuration.reload() : finish(.success(()))
            }
        } catch {
            throw FatalError("Cannot handle signals: \(error).")
        }
        let connection = server.connection
        connection.onDisconnect = { [self] in finish(.failure(FatalError("The bus has gone away."))) }
        let replacement = Subscription(
            to: "NameLost", of: .bus, where: [0: SensorProxy.busName], on: connection
        ) {
            [self] _ in
            Log.info("Replaced by another daemon.")
            finish(.success(()))
        }
        configuration.changes.send(configuration.settings)
        loop.run(for: Self.discoveryDeadline) { discovery.isComplete && isSeatKnown() || outcome != nil }
        discovery.startPublishing()
        if outcome == nil {
            BusNames.request(on: connection, bus: options.bus, replacing: options.replaces) {
                [self] failure in
                if let failure { return finish(.failure(failure)) }
                hub.logSelection()
                readers.start()
            }
        }
        withExtendedLifetime(replacement) { _ = loop.run { outcome != nil } }
        readers.stop()
        loop.run(for: Self.exitDeadline) { readers.isIdle }
        try outcome?.get()
    }

    private static func trace(_ options: DaemonOptions) throws(FatalError) -> SimulatedTrace? {
        do {
            return try options.tracePath.map(SimulatedTrace.init)
        } catch {
            throw FatalError(error.description)
        }
    }

    private func finish(_ result: Result<Void, FatalError>) {
        outcome = outcome ?? result
    }
}
