import UprightClient
import UprightDBus
import UprightLinux

/// What talks to the daemon over one connection. It lives and dies with that connection.
protocol BusClient<Request>: AnyObject {
    associatedtype Request

    /// Takes the latest request, which replaces any before it.
    func take(_ request: Request)
}

/// Keeps a client connected, on the thread that runs it.
final class BusWorker<Request: Sendable, Report: Sendable> {
    typealias Reporter = (Result<Report, OrientationError>) -> Void
    typealias ClientFactory = @Sendable (Connection, @escaping Reporter) -> any BusClient<Request>

    enum Command: Sendable {
        case request(Request)
        case stop
    }

    private enum State {
        case connected(Connection, any BusClient<Request>)
        case disconnected(OrientationError)
    }

    /// Seconds of silence before it is reported. A claim alone can take 1.5 s, after polkit has started.
    private static var patience: Double { 10 }

    private let bus: Bus
    private let makeClient: ClientFactory
    private let report: Reporter
    private let loop: EventLoop = EventLoop()
    private var state: State?
    private var latest: Request?
    private var silence: EventLoop.Timer?
    private var reconnection: Retry = Retry(first: 0.1, longest: 5)

    init(bus: Bus, makeClient: @escaping ClientFactory, report: @escaping Reporter) {
        self.bus = bus
        self.makeClient = makeClient
        self.report = report
    }

    /// Returns when told to stop. Closing the connection gives back whatever the client held.
    func run(_ inbox: Mailbox<Command>) {
        // The app's signals are for the app's threads.
        UnixSignal.blockAll()

        var isStopped = false
        inbox.deliver(on: loop) { [unowned self] command in
            switch command {
            case .request(let request): take(request)
            case .stop: isStopped = true
            }
        }
        connect()
        loop.run { isStopped }
        state = nil
    }

    private func take(_ request: Request) {
        latest = request
        switch state {
        case .connected(_, let client):
            expectReport()
            client.take(request)
        case .disconnected(let error): pass(.failure(error))
        case nil: break
        }
    }

    private func connect() {
        do {
            let connection = try Connection(to: bus, on: loop)
            connection.onDisconnect = { [unowned self] in
                // Not from within the connection's own callback.
                loop.schedule(after: 0) { [unowned self] in
                    fail(.busUnavailable("The connection was closed."))
                }
            }
            let client = makeClient(connection) { [unowned self, unowned connection] outcome in
                // Calls that fail as the bus goes down say nothing about the daemon.
                guard connection.isConnected else { return }
                reconnection.reset()
                pass(outcome)
            }
            state = .connected(connection, client)
            expectReport()
            if let latest { client.take(latest) }
        } catch {
            fail(OrientationError(error))
        }
    }

    private func fail(_ error: OrientationError) {
        state = .disconnected(error)
        pass(.failure(error))
        reconnection.schedule(on: loop) { [unowned self] in connect() }
    }

    private func expectReport() {
        guard silence == nil else { return }
        silence = loop.schedule(after: Self.patience) { [unowned self] in pass(.failure(.notResponding)) }
    }

    private func pass(_ outcome: Result<Report, OrientationError>) {
        silence?.cancel()
        silence = nil
        report(outcome)
    }
}
