import UprightDBus
import UprightProtocol

/// Sends one signal's samples to those who asked, while the session that they asked in is active.
///
/// Motion can reveal the next user's typing.
final class SampleStream {
    static let interval: Double = 1 / Diagnostics.sampleRate

    private let signal: String
    private let begin: () -> [AnyObject]
    private let seat: Seat
    private let authority: Authority
    private let connection: Connection
    private var subscribers: Claims = Claims()
    private var sessions: [String: Session] = [:]
    private var request: [AnyObject]?
    private var lastSampleTime: Double = -.infinity

    /// - Parameter begin: Has the samples come for as long as its result is kept.
    init(
        signal: String, seat: Seat, authority: Authority, server: BusServer,
        begin: @escaping () -> [AnyObject]
    ) {
        (self.signal, self.begin) = (signal, begin)
        (self.seat, self.authority, connection) = (seat, authority, server.connection)
        seat.events.listen { [self] _ in updateRequest() }
        server.departures.listen(stop)
    }

    func start(_ call: Call) {
        subscribers.begin(call.sender)
        authority.authorize(call, for: .readMotion) { [self] in
            if subscribers.grant(call.sender) { sessions[call.sender] = seat.active }
            updateRequest()
            call.reply()
        }
    }

    func stop(for client: String) {
        guard subscribers.release(client) else { return }
        sessions[client] = nil
        updateRequest()
    }

    private func updateRequest() {
        let isWanted = sessions.values.contains(seat.active)
        request =
            isWanted
            ? request ?? begin() : nil
    }

    func send(_ arguments: [Value], at time: Double) {
        // Starting a stream wakes the reader early, which must not be a way round the rate.
        guard !connection.isCongested, time >= lastSampleTime + Self.interval else { return }
        lastSampleTime = time
        for (client, session) in sessions where session == seat.active {
            connection.emit(signal, of: Diagnostics.endpoint, arguments, to: client)
        }
    }
}
