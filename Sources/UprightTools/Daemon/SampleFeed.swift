import UprightDBus
import UprightProtocol

/// The accelerometer's live samples, for as long as it is kept, through restarts of the daemon.
final class SampleFeed {
    private let daemon: DaemonClient
    private let subscription: Subscription
    private var nameWatch: NameWatch?

    /// Waits for polkit, which may ask for a password. A refusal after a restart fails `daemon.run`.
    init(from daemon: DaemonClient, onSample: @escaping (Diagnostics.LiveSample) -> Void) throws(CommandError)
    {
        self.daemon = daemon
        subscription = Subscription(
            to: Diagnostics.sampleSignal, of: Diagnostics.endpoint, on: daemon.connection
        ) {
            if let sample = Diagnostics.LiveSample($0) { onSample(sample) }
        }
        let owner = daemon.owner(of: Rotation.busName)
        try daemon.call(
            Diagnostics.Method.startSamples.rawValue, of: Diagnostics.endpoint, needing: .readMotion)
        nameWatch = daemon.watchRestarts(after: owner) { [weak self] in if $0 { self?.startAgain() } }
    }

    deinit {
        daemon.connection.call(Diagnostics.Method.stopSamples.rawValue, of: Diagnostics.endpoint)
    }

    private func startAgain() {
        daemon.connection.call(
            Diagnostics.Method.startSamples.rawValue, of: Diagnostics.endpoint,
            options: DaemonClient.interactive
        ) { [weak daemon] reply in
            guard let daemon, case .failure(let error) = reply, error.name == .accessDenied else { return }
            daemon.fail(daemon.explain(error, needing: .readMotion))
        }
    }
}
