import OrientationCore
import UprightDBus
import UprightModel
import UprightProtocol

/// Sends the accelerometer's samples to those who asked, while the session that they asked in is active.
///
/// Motion can reveal the next user's typing.
final class SampleStream {
    private static let interval: Double = 1 / Diagnostics.sampleRate

    private let hub: SensorHub
    private let seat: Seat
    private let authority: Authority
    private let connection: Connection
    private var subscribers: Claims = Claims()
    private var sessions: [String: Session] = [:]
    private var request: SensorHub.Request?
    private var lastSampleTime: Double = -.infinity

    init(hub: SensorHub, seat: Seat, authority: Authority, server: BusServer) {
        (self.hub, self.seat, self.authority, connection) = (hub, seat, authority, server.connection)
        hub.samples.listen { [self] in
            if $0.role == .displayAccelerometer { forward($0.sample, of: $0.sensor) }
        }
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
            ? request ?? hub.request(.displayAccelerometer, samples: .samples(every: Self.interval)) : nil
    }

    private func forward(_ chip: SensorSample, of sensor: Sensor) {
        // Starting a stream wakes the reader early, which must not be a way round the rate.
        guard !connection.isCongested, chip.time >= lastSampleTime + Self.interval else { return }
        lastSampleTime = chip.time
        let panel = Sample(
            time: chip.time, acceleration: (sensor.mounting?.matrix ?? .identity).apply(to: chip.value))
        let arguments = Diagnostics.LiveSample(sample: panel, chip: chip.value).arguments
        for (client, session) in sessions where session == seat.active {
            connection.emit(Diagnostics.sampleSignal, of: Diagnostics.endpoint, arguments, to: client)
        }
    }
}
