import OrientationCore
import UprightDBus
import UprightProtocol

/// `org.upright.Diagnostics1`: reports for anyone, and live samples for those whom polkit allows.
final class DiagnosticsObject: BusObject {
    let path: String = Diagnostics.endpoint.path
    let interface: Interface = Diagnostics.interface

    private let connection: Connection
    private let authority: Authority
    private let sensors: SensorBank
    private let desks: [ClaimDesk]
    private let rotation: RotationObject
    private let configuration: Configuration
    private var subscribers: Claims = Claims()
    /// The session that was in front when each was allowed. Motion can reveal the next user's typing.
    private var sessions: [String: SessionID] = [:]
    private var session: SessionID = .none
    private var lastSampleTime: Double = -.infinity

    init(
        on connection: Connection, authority: Authority, sensors: SensorBank, desks: [ClaimDesk],
        rotation: RotationObject, configuration: Configuration
    ) {
        self.connection = connection
        self.authority = authority
        self.sensors = sensors
        self.desks = desks
        self.rotation = rotation
        self.configuration = configuration
    }

    func property(_ name: String) -> Value? { nil }

    func handle(_ call: Call) {
        switch Diagnostics.Method(rawValue: call.member) {
        case .listSensors:
            call.reply([.array(of: "a{sv}", sensors.reports.map(\.value))])
        case .getStatus:
            call.reply([status.value])
        case .startSamples:
            subscribers.apply(call.sender)
            authority.authorize(call, for: .readMotion) { [self] in
                if subscribers.grant(call.sender) { sessions[call.sender] = session }
                updateStream()
                call.reply()
            }
        case .stopSamples:
            forget(call.sender)
            call.reply()
        case nil:
            break
        }
    }

    func forward(_ sample: Diagnostics.LiveSample) {
        // Starting a stream wakes the worker early, which must not be a way round the rate.
        guard !connection.isCongested, sample.sample.time >= lastSampleTime + 1 / Diagnostics.sampleRate
        else { return }
        lastSampleTime = sample.sample.time
        for (client, home) in sessions where home == session {
            connection.emit(Diagnostics.sampleSignal, of: Diagnostics.endpoint, sample.arguments, to: client)
        }
    }

    func switchTo(_ session: SessionID) {
        self.session = session
        updateStream()
    }

    func forget(_ client: String) {
        guard subscribers.release(client) else { return }
        sessions[client] = nil
        updateStream()
    }

    private func updateStream() {
        sensors[.accelerometer].streamInterval =
            sessions.values.contains(session) ? 1 / Diagnostics.sampleRate : nil
    }

    private var status: DaemonStatus {
        var status = DaemonStatus()
        status.configurationPath = configuration.path
        status.configurationProblems = configuration.problems
        status.panel = rotation.state.inputs.panel
        status.lockUser = rotation.requests.lock?.user
        for desk in desks { status.claims[desk.kind] = desk.claims.holders }
        return status
    }
}
