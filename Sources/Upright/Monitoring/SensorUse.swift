import UprightClient
import UprightLinux

/// Holds one of a monitor's claims while something uses it: a handler, an observer, or a recent read.
@MainActor
final class SensorUse {
    /// Seconds that the claim outlasts its last use. Observers read again after each change, and some apps poll.
    private static let idleTimeout: Double = 2

    /// Whether the claim has been answered since it was last started.
    private(set) var isReady: Bool = false
    var onReport: (_ report: DeviceReport, _ isFirst: Bool) -> Void = { _, _ in }

    private let claim: Claim
    private let source: OrientationSource
    private var channel: Channel?
    private var users: Int = 0
    private var lastUse: Double = 0
    private var isCheckDue: Bool = false
    private var waiters: [AsyncStream<Void>.Continuation] = []

    init(of claim: Claim, from source: OrientationSource) {
        self.claim = claim
        self.source = source
    }

    var isRunning: Bool { channel != nil }

    /// Starts the claim, and keeps it for as long as the registration.
    func begin() -> Registration {
        users += 1
        if channel == nil {
            channel = source.connect { [weak self] in self?.receive($0) }
            channel?.send((0, ClientRequest(claims: [claim])))
        }
        // This can end under the lock of Observation's registrar, so it must not touch an observed property.
        return Registration { [weak self] in
            self?.users -= 1
            self?.lastUse = Uptime.awake
            self?.checkIdle()
        }
    }

    /// Returns early if the task is cancelled.
    func waitUntilReady() async {
        let use = begin()
        if !isReady { for await _ in AsyncStream(Void.self, { waiters.append($0) }) {} }
        use.end()
    }

    /// Releases the claim now, unless a task is waiting for it.
    func stop() {
        guard waiters.isEmpty else { return }
        channel?.registration.end()
        channel = nil
        isReady = false
    }

    private func receive(_ report: DeviceReport) {
        let isFirst = !isReady
        isReady = true
        while let waiter = waiters.popLast() { waiter.finish() }
        onReport(report, isFirst)
    }

    private func checkIdle() {
        guard users == 0, isRunning, !isCheckDue else { return }
        let remaining = lastUse + Self.idleTimeout - Uptime.awake
        guard remaining > 0 else {
            waiters = []
            return stop()
        }
        isCheckDue = true
        // Detached, because the main actor's tasks do not run under another main loop.
        Task.detached { [weak self] in
            try? await Task.sleep(for: .seconds(remaining))
            OrientationEvents.post { [weak self] in
                self?.isCheckDue = false
                self?.checkIdle()
            }
        }
    }
}
