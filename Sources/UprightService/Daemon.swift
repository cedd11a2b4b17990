import UprightDBus
import UprightEngine
import UprightHardware
import UprightLinux
import UprightModel
import UprightProtocol

/// The engine's shell on the main thread. It turns what happens into events, and performs the effects.
final class Daemon {
    /// Seconds that discovery may hold up the name. A device that takes longer is announced late.
    private static let discoveryDeadline: Double = 1
    /// Seconds that readers get, at exit, to switch their buffers off.
    private static let exitDeadline: Double = 1.5
    private static let signals: [UnixSignal] = [.terminate, .interrupt, .hangUp]

    private let options: DaemonOptions
    private let loop: EventLoop = EventLoop()
    private let trace: SimulatedTrace?
    private let server: BusServer
    private let logind: Logind
    private let discovery: SensorDiscovery
    private let readers: ReaderPool
    private var configuration: Configuration

    private var engine: Engine
    /// Events that came while the effects of another were being performed.
    private var backlog: [Event] = []
    private var isHandling: Bool = false
    private var timer: (deadline: Instant, timer: EventLoop.Timer)?
    private var outcome: Result<Void, FatalError>?

    init(options: DaemonOptions) throws(FatalError) {
        self.options = options
        // Either file may be a pipe that never ends. Nothing needs undoing yet, so a signal can end the program.
        UnixSignal.block([.hangUp])
        UnixSignal.exitQuietly(on: [.terminate, .interrupt])
        configuration = try Configuration(loading: options.configurationPath)
        do {
            trace = try options.tracePath.map(SimulatedTrace.init)
        } catch {
            throw FatalError(error.description)
        }
        let simulated =
            Sensor.fakes + (trace?.sensors ?? (options.simulates ? [.simulatedAccelerometer] : []))
        // Before any thread starts, so that all of them inherit the mask.
        UnixSignal.block(Self.signals)
        server = try BusServer(on: options.bus, loop: loop)
        logind = Logind(on: server[.sensors])
        do {
            discovery = try SensorDiscovery(simulating: simulated, on: loop)
            readers = try ReaderPool(on: loop)
        } catch {
            throw FatalError("Cannot start: \(error).")
        }
        let saved = StateFile.allCases.map { ($0, RuntimeFile($0.rawValue).read()) }
        engine = Engine(
            trustsEveryone: options.bus == .session, saved: Dictionary(uniqueKeysWithValues: saved))
    }

    /// Serves until it is told to stop, is replaced, or loses the bus.
    func run() throws(FatalError) {
        try listen()
        let replacement = Subscription(
            to: "NameLost", of: .bus, where: [0: SensorProxy.busName], on: server[.sensors]
        ) {
            [self] _ in
            Log.info("Replaced by another daemon.")
            finish(.success(()))
        }
        send(.configured(configuration))
        loop.run(for: Self.discoveryDeadline) {
            discovery.isComplete && engine.isReadyToServe || outcome != nil
        }
        discovery.startPublishing()
        var isStarted = false
        if outcome == nil {
            BusNames(server: server, bus: options.bus, replaces: options.replaces).request {
                [self] failure in
                if let failure { return finish(.failure(failure)) }
                isStarted = true
                send(.started)
            }
        }
        withExtendedLifetime(replacement) { _ = loop.run { outcome != nil } }
        if isStarted { readers.follow([]) }
        loop.run(for: Self.exitDeadline) { readers.isIdle }
        try outcome?.get()
    }

    private func listen() throws(FatalError) {
        do {
            try loop.watch(signals: Self.signals) { [self] signal in
                guard signal == .hangUp else { return finish(.success(())) }
                configuration.reload()
                send(.configured(configuration))
            }
        } catch {
            throw FatalError("Cannot handle signals: \(error).")
        }
        server.onDisconnect = { [self] in finish(.failure(FatalError("The bus has gone away."))) }
        server.onEvent = send
        server.activities = { [readers] in readers.activities }
        server.settledValue = { [self] in isHandling ? nil : engine.settledValue(of: $0, at: .now) }
        logind.onEvent = send
        readers.onMessage = { [self] in send(.reports($0.reports, from: $0.sensor, serial: $0.serial)) }
        discovery.onDisplay = { [self] in send(.display($0)) }
        discovery.onCatalog = { [self] catalog in
            readers.keepThreads(for: catalog)
            send(.catalog(catalog))
        }
    }

    private func finish(_ result: Result<Void, FatalError>) {
        outcome = outcome ?? result
    }

    /// An event is handled to its end, effects included, before the next.
    private func send(_ event: Event) {
        guard !isHandling else { return backlog.append(event) }
        isHandling = true
        defer { isHandling = false }
        var next: Event? = event
        while let event = next {
            for effect in engine.handle(event, at: .now) { perform(effect) }
            next = server.takeCongestion() ?? (backlog.isEmpty ? nil : backlog.removeFirst())
        }
        let deadline = engine.nextDeadline
        guard deadline != timer?.deadline ?? .never else { return }
        timer?.timer.cancel()
        timer =
            deadline == .never
            ? nil : (deadline, loop.schedule(after: (deadline - .now).seconds, handler: fire))
    }

    private func fire() {
        timer = nil
        send(.deadline)
    }

    private func perform(_ effect: Effect) {
        switch effect {
        case .reply(let id, let result):
            server.reply(to: id, with: result)
        case .signal(let changes, let client):
            guard let endpoint = changes.first?.0.endpoint else { return }
            server[Service(of: endpoint)].emitChanges(changes.map { ($0.name, $1) }, of: endpoint, to: client)
        case .sample(let member, let endpoint, let arguments, let client):
            server[Service(of: endpoint)].emit(member, of: endpoint, arguments, to: client)
        case .read(let orders):
            // Once the daemon is ending, no device is opened again.
            if outcome == nil { readers.follow(orders) }
        case .rescan:
            discovery.rescan()
        case .identify(let client):
            server.identify(client)
        case .askPolkit(let question, let prompts):
            Polkit.ask(question, prompts: prompts, on: server[.sensors]) { [self] in
                send(.verdict($0, on: question))
            }
        case .askLid:
            if let trace { send(.lid(isClosed: trace.isLidClosed())) } else { logind.askLid() }
        case .checkSession(let name):
            logind.check(session: name)
        case .save(let file, let lines):
            RuntimeFile(file.rawValue).write(lines)
        case .log(let entry):
            entry.write()
        }
    }
}
