import OrientationCore
import UprightClient
import UprightDBus
import UprightProtocol

/// Claims the accelerometer from each daemon that takes the name, and reports its readings.
final class SensorClient: BusClient {
    private enum Claim: Equatable {
        /// Until the answer, the properties are left over from the previous claimant.
        case unanswered
        case granted
        case refused(OrientationError)
    }

    private weak var connection: Connection?
    private let report: (Result<SensorUpdate, OrientationError>) -> Void
    private var sensors: PropertyMirror?
    private var rotation: PropertyMirror?
    private var claim: Claim = .unanswered
    private var retry: Retry = .afterRefusal
    /// Stands in for `org.upright.Rotation1`, which iio-sensor-proxy lacks.
    private var localRules: RotationState?

    init(on connection: Connection, report: @escaping (Result<SensorUpdate, OrientationError>) -> Void) {
        self.connection = connection
        self.report = report
        // Both are fetched before the claim is sent, so both are here by the time that it is answered.
        sensors = PropertyMirror(of: Daemon.sensors, on: connection) { [weak self] in self?.follow($0) }
        rotation = PropertyMirror(of: Daemon.rotation, on: connection) { [weak self] event in
            if case .changed = event { self?.publish() }
        }
    }

    func take(_ request: Never) {}

    private func follow(_ event: PropertyMirror.Event) {
        if case .changed = event { return publish() }
        claim = .unanswered
        retry.reset()
        if sensors?.owner == nil { report(.failure(.serviceUnavailable)) } else { sendClaim() }
    }

    private func sendClaim() {
        guard let owner = sensors?.owner else { return }
        let method = SensorKind.accelerometer.claimMethod
        connection?.call(method, of: Daemon.sensors.at(owner), options: Daemon.untimed) { [weak self] reply in
            guard let self, let connection, sensors?.owner == owner else { return }
            switch reply {
            case .success:
                claim = .granted
            case .failure(let error):
                claim = .refused(OrientationError(error))
                retry.schedule(on: connection.loop) { [weak self] in self?.sendClaim() }
            }
            publish()
        }
    }

    private func publish() {
        guard claim != .unanswered, let sensors, let rotation else { return }
        let reading = rotation.provider == sensors.owner ? Reading(properties: rotation.values) : derive()
        var update = SensorUpdate(reading: reading)
        if case .refused(let error) = claim {
            update.error = error
        } else if value(.hasAccelerometer)?.asBool != true {
            update.error = .noAccelerometer
        }
        report(.success(update))
    }

    private func derive() -> Reading {
        let edge = value(.orientation)?.asString.flatMap(SensorOrientation.init)
        // Older versions of iio-sensor-proxy have no tilt, so they are never flat.
        let tilt = value(.tilt)?.asString.flatMap(Tilt.init) ?? .vertical
        var rules = localRules ?? RotationState()
        rules.update {
            if localRules == nil { $0.panel = .detect() }
            $0.posture = Posture(orientation: edge, tilt: tilt)
        }
        localRules = rules
        return Reading(rules)
    }

    private func value(_ property: SensorProxy.Property) -> Value? {
        sensors?.values[property.rawValue]
    }
}
