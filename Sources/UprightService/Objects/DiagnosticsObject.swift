import OrientationCore
import UprightDBus
import UprightHardware
import UprightLinux
import UprightModel
import UprightProtocol

/// `org.upright.Diagnostics1`: reports for anyone, and live samples for those whom polkit allows.
final class DiagnosticsObject: BusObject {
    let path: String = Diagnostics.endpoint.path
    let interface: Interface = Diagnostics.interface

    private let hub: SensorHub
    private let readers: ReaderPool
    private let policy: RotationPolicy
    private let publishers: [SensorPublisher]
    private let appClaims: ClaimHandler
    private let configuration: Configuration
    private let stream: SampleStream
    private let hingeStream: SampleStream

    init(
        hub: SensorHub, readers: ReaderPool, policy: RotationPolicy, publishers: [SensorPublisher],
        appClaims: ClaimHandler, configuration: Configuration, stream: SampleStream, hingeStream: SampleStream
    ) {
        (self.hub, self.readers, self.policy, self.appClaims) = (hub, readers, policy, appClaims)
        self.hingeStream = hingeStream
        (self.publishers, self.configuration, self.stream) = (publishers, configuration, stream)
    }

    func property(_ name: String) -> Value? { nil }

    func handle(_ call: Call) {
        switch Diagnostics.Method(rawValue: call.member) {
        case .listSensors:
            call.reply([.array(of: "a{sv}", hub.selection.candidates.map { readers.report(on: $0).value })])
        case .getStatus:
            call.reply([status.value])
        case .startSamples:
            stream.start(call)
        case .stopSamples:
            stream.stop(for: call.sender)
            call.reply()
        case .startHingeSamples:
            hingeStream.start(call)
        case .stopHingeSamples:
            hingeStream.stop(for: call.sender)
            call.reply()
        case nil:
            break
        }
    }

    private var status: DaemonStatus {
        var status = DaemonStatus()
        status.configurationPath = configuration.path
        status.configurationProblems = configuration.problems
        status.settings = configuration.settings.values
        status.panel = policy.state.inputs.panel
        status.baseSensor = hub.selection[.baseAccelerometer]?.id
        status.lockUser = policy.lock?.user
        status.lockedOrientation = policy.lock.map {
            InterfaceOrientation($0.orientation, panel: status.panel)
        }
        for publisher in publishers { status.claims[publisher.kind] = publisher.handler.claims.holders }
        status.appClaims = Set(appClaims.claims.holders).subtracting(status.claims[.accelerometer] ?? [])
            .sorted()
        status.claims[.accelerometer]? += status.appClaims
        return status
    }
}
