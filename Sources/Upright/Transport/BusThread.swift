import OrientationCore
import UprightClient
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

/// Runs a `SensorClient` on the calling thread, and reconnects when the bus has gone away.
final class BusThread {
    private let bus: Bus
    private let report: (DeviceReport) -> Void
    private let loop: EventLoop = EventLoop()
    private var link: (connection: Connection, client: SensorClient)?
    private var request: DeviceRequest = (0, ClientRequest())
    private var reconnection: Retry = Retry(first: 0.1, longest: 5)
    /// Stands in for `org.upright.Rotation1`, which iio-sensor-proxy lacks.
    private var localRules: RotationState?
    /// Only for a request that claims the hinge, which counts where there is no switch.
    private var switches: TabletSwitches?
    private var angles: AttitudeFilter.Angles?
    private var lastReport: DeviceReport?

    init(bus: Bus, report: @escaping (DeviceReport) -> Void) {
        self.bus = bus
        self.report = report
    }

    /// Returns when nil is posted. Closing the connection releases whatever the client held.
    func run(_ inbox: Mailbox<DeviceRequest?>) {
        // The app's signals are for the app's threads.
        UnixSignal.blockAll()
        var isStopped = false
        inbox.deliver(on: loop) { [unowned self] message in
            guard let message else {
                isStopped = true
                return
            }
            request = message
            if switches == nil, message.wanted.claims.contains(.hinge) {
                switches = TabletSwitches(on: loop)
                switches?.group.onChange = { [unowned self] in lastReport.map(send) }
            }
            apply()
        }
        loop.run { isStopped }
        link = nil
    }

    private func apply() {
        if let link {
            link.client.request = request.wanted
            return
        }
        do {
            let connection = try Connection(to: bus, on: loop)
            connection.onDisconnect = { [unowned self] in
                // The connection must not be freed inside its own callback.
                loop.schedule(after: 0) { [unowned self] in fail("The connection was closed.") }
            }
            link = (
                connection, SensorClient(on: connection, request.wanted) { [unowned self] in publish($1) }
            )
            link?.client.onAttitude = { [unowned self] in
                angles = $0
                lastReport.map(send)
            }
        } catch {
            fail(error.description)
        }
    }

    private func fail(_ cause: String) {
        link = nil
        send(DeviceReport(serial: request.serial, error: .busUnavailable(cause.printable)))
        reconnection.schedule(on: loop) { [unowned self] in apply() }
    }

    private func publish(_ state: DaemonState) {
        reconnection.reset()
        var new = DeviceReport(serial: request.serial, error: state.fault.map(OrientationError.init))
        if state.owner != nil { new.rotation = state.rotation ?? deriveRotation(from: state) }
        if state.fault != nil { angles = nil }
        // A sandbox shows only org.upright.Rotation1, where a reading is the one sign of a sensor.
        let hasSensor = state.has(.accelerometer) || state.rotation?.device ?? .unknown != .unknown
        if request.wanted.claims.contains(.rotation), !hasSensor {
            new.error = new.error ?? .noAccelerometer
        }
        new.isTabletMode = state.held.contains(.hinge) && state.fault == nil && state.hinge.isTabletMode
        send(new)
    }

    private func send(_ fromDaemon: DeviceReport) {
        lastReport = fromDaemon
        var new = fromDaemon
        new.isTabletMode = switches?.group.isOn ?? new.isTabletMode
        let state = link?.client.state
        let top = SensorOrientation.allCases.first {
            InterfaceOrientation($0, panel: state?.panel ?? .landscape) == state?.rotation?.interface
        }
        new.attitude = top.flatMap { top in angles.map { DeviceAttitude($0, top: top) } }
        report(new)
    }

    private func deriveRotation(from state: DaemonState) -> RotationProperties {
        var rules = localRules ?? RotationState()
        rules.update {
            if localRules == nil { $0.panel = .detect() }
            // Older versions of iio-sensor-proxy have no tilt, so they are never flat.
            $0.posture = Posture(orientation: state.orientation, tilt: state.tilt ?? .vertical)
        }
        localRules = rules
        return RotationProperties(rules)
    }
}
