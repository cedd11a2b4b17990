import OrientationCore
import UprightDBus
import UprightLinux
import UprightProtocol

/// Keeps whichever daemon is on the bus in line with a request, and reports that daemon's state.
///
/// Each new daemon is asked again. The claims end when the request drops them, or with the connection.
package final class SensorClient {
    /// Seconds without an answer before a stall is reported. A claim can take 1.5 s, after polkit has started.
    package static let stallTimeout: Double = 10

    package var request: ClientRequest {
        didSet {
            session.update(to: request)
            publish()
        }
    }

    /// Gets the live samples of `Claim.samples`.
    package var onSample: (Diagnostics.LiveSample) -> Void = { _ in }
    package var onHingeSample: (Diagnostics.HingeSample) -> Void = { _ in }
    package var onAttitude: (AttitudeFilter.Angles) -> Void = { _ in }
    /// The state last reported.
    package private(set) var state: DaemonState = DaemonState()

    private let loop: EventLoop
    private let onChange: (_ old: DaemonState, _ new: DaemonState) -> Void
    private let session: DaemonSession
    private var stallTimer: EventLoop.Timer?

    /// - Parameters:
    ///   - allowsInteraction: Whether polkit may ask for a password for samples or a restriction. That holds
    ///     for the first daemon only: a prompt after a restart would come with nobody having asked for anything.
    ///   - onChange: Called when a request has been answered or has stalled, and at each change after that.
    package init(
        on connection: Connection, _ request: ClientRequest, allowsInteraction: Bool = false,
        onChange: @escaping (_ old: DaemonState, _ new: DaemonState) -> Void = { _, _ in }
    ) {
        loop = connection.loop
        self.request = request
        self.onChange = onChange
        session = DaemonSession(on: connection, request, allowsInteraction: allowsInteraction)
        session.onChange = { [weak self] in self?.publish() }
        session.onSignal = { [weak self] in self?.take($0, $1) }
        publish()
    }

    /// Whether the daemon has yet to answer some part of the request.
    package var isWaiting: Bool { session.isWaiting }

    private func take(_ signal: String, _ arguments: [Value]) {
        switch signal {
        case Diagnostics.sampleSignal: Diagnostics.LiveSample(arguments).map(onSample)
        case Diagnostics.HingeSample.signal: Diagnostics.HingeSample(arguments).map(onHingeSample)
        default: AttitudeFilter.Angles(arguments).map(onAttitude)
        }
    }

    /// Until a claim is answered the readings are left over from earlier claimants, so nothing is reported.
    private func publish() {
        guard !session.isAnswerDue else {
            stallTimer =
                stallTimer ?? loop.schedule(after: Self.stallTimeout) { [weak self] in self?.stall() }
            return
        }
        stallTimer?.cancel()
        stallTimer = nil
        if !session.isChanging { report(session.state) }
    }

    private func stall() {
        var new = state
        new.faults = [.stalled]
        // A request made during the stall starts a timer of its own, and so gets a report too.
        stallTimer = nil
        report(new)
    }

    private func report(_ new: DaemonState) {
        let old = state
        state = new
        onChange(old, new)
    }
}
