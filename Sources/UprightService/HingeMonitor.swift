import OrientationCore
import UprightHardware
import UprightLinux
import UprightModel
import UprightProtocol
import UprightSettings

/// Runs the hinge's estimator on the samples of its sensors, which are read only while it needs them.
final class HingeMonitor: Claimable {
    /// Keeps the sensors read.
    private final class Request {
        let monitor: HingeMonitor

        init(_ monitor: HingeMonitor) {
            self.monitor = monitor
            monitor.isWanted = true
        }

        deinit { monitor.isWanted = false }
    }

    let name: String = "hinge"
    /// Sent whenever `properties` may have changed.
    let updates: Broadcast<Void> = Broadcast()
    private(set) var properties: HingeProperties = HingeProperties()
    private(set) var sensors: HingeSensors = HingeSensors()

    private let hub: SensorHub
    private let loop: EventLoop
    private let watchLid: LidWatch.Factory
    private var settings: Settings = Settings()
    private var knownLid: Sensor?
    private var estimator: HingeEstimator = HingeEstimator()
    private var lid: LidWatch?
    private var reading: (interval: Double, roles: [Role], requests: [SensorHub.Request])?
    private var expiry: EventLoop.Timer?
    private var isWanted: Bool = false { didSet { restart() } }
    private var waiter: (action: () -> Void, timer: EventLoop.Timer)?

    init(
        hub: SensorHub, seat: Seat, settings: Broadcast<Settings>, watchLid: @escaping LidWatch.Factory,
        on loop: EventLoop
    ) {
        (self.hub, self.watchLid, self.loop) = (hub, watchLid, loop)
        settings.listen { [self] in
            if $0[.accelerometer].choice != self.settings[.accelerometer].choice {
                knownLid = nil
            }
            self.settings = $0
            select()
        }
        hub.selections.listen { [self] in select() }
        hub.samples.listen { [self] in add($0.sample, of: $0.role, isFiltered: $0.sensor.hidesNoise) }
        seat.events.listen { [self] event in
            guard event == .sleeping || event == .resumed else { return }
            // Closing the lid can put the machine to sleep before the next question.
            if event == .sleeping { lid?.ask() }
            estimator.reset()
            update()
        }
    }

    func request() -> AnyObject { Request(self) }

    func whenReady(perform action: @escaping () -> Void) {
        waiter?.timer.cancel()
        waiter = (action, loop.schedule(after: SensorHub.firstReadingTimeout) { [self] in endWait() })
        update()
    }

    private func endWait() {
        waiter?.timer.cancel()
        waiter.take()?.action()
    }

    private func select() {
        knownLid = HingeSensors.lid(in: hub.selection, known: knownLid)
        let new = HingeSensors(hub.selection, under: settings, knownLid: knownLid)
        guard new != sensors else { return }
        sensors = new
        restart()
    }

    private func restart() {
        estimator.restart()
        (reading, lid) = (nil, nil)
        if isWanted, !sensors.roles.isEmpty {
            lid = watchLid { [unowned self] isClosed in
                estimator.setLid(closed: isClosed)
                update()
            }
        }
        update()
    }

    private func add(_ chip: SensorSample, of role: Role, isFiltered: Bool) {
        guard reading?.roles.contains(role) == true else { return }
        let sample = Sample(
            time: chip.time, acceleration: sensors.mountings[role]?.apply(to: chip.value) ?? .zero)
        switch role {
        case .displayAccelerometer: estimator.add(lid: sample, isFiltered: isFiltered)
        case .baseAccelerometer: estimator.add(base: sample, isFiltered: isFiltered)
        default: estimator.add(angle: chip.value.x.rounded(), at: chip.time)
        }
        update()
    }

    private func update() {
        estimator.expire(at: Uptime.now)
        expiry?.cancel()
        expiry = estimator.expiry.map { loop.schedule(after: $0 - Uptime.now) { [self] in update() } }

        let interval = lid?.isClosed == nil ? nil : estimator.interval
        // Only the lid's accelerometer tells a hinge sensor that is vertical from one that has failed.
        let isInDoubt = sensors.roles == [.hingeAngle] && estimator.isTabletMode && estimator.angle == nil
        let roles = sensors.roles + (isInDoubt ? [.displayAccelerometer] : [])
        if interval != reading?.interval || roles != reading?.roles {
            // The new requests are made before the old ones end, or the sensors would be closed in between.
            reading = interval.map { interval in
                (interval, roles, roles.map { hub.request($0, samples: .samples(every: interval)) })
            }
        }

        if properties.isTabletMode != estimator.isTabletMode {
            Log.debug("TabletMode: \(estimator.isTabletMode)")
        }
        (properties.isAvailable, properties.isTabletMode) = (!sensors.roles.isEmpty, estimator.isTabletMode)
        properties.isChecked = sensors.isChecked
        // An angle between two whole degrees would otherwise be signalled at every reading.
        let shown = properties.angle.map(Double.init) ?? .infinity
        properties.angle = estimator.angle.map { Int(abs($0 - shown) < 0.9 ? shown : $0.rounded()) }
        updates.send(())
        if !properties.isAvailable || estimator.isSettled { endWait() }
    }
}
