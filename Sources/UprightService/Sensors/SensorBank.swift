import OrientationCore
import UprightHardware
import UprightLinux
import UprightProtocol
import UprightSettings

/// Fills a slot for each kind from the sensors that are present, and passes on what their workers say.
final class SensorBank {
    let discovery: SensorDiscovery
    /// Called when a kind's sensor or reading has changed.
    var onChange: (SensorKind, _ isNewReading: Bool) -> Void = { _, _ in }
    var onSample: (Diagnostics.LiveSample) -> Void = { _ in }

    var settings: Settings { didSet { choose() } }
    /// While this holds, no sensor is read, whoever claims it.
    var isPaused: Bool = false {
        didSet { for slot in slots { slot.isPaused = isPaused } }
    }

    private let slots: [SensorSlot]
    /// At start-up nothing is chosen until the devices are known, or the first to answer would win.
    private var isSettled: Bool = false
    private var isServing: Bool = false

    init(simulating simulated: [Sensor], settings: Settings, on loop: EventLoop) throws(Errno) {
        let mailbox = try Mailbox<SensorSlot.Delivery>()
        self.settings = settings
        slots = SensorKind.allCases.map { SensorSlot($0, mailbox: mailbox, on: loop) }
        discovery = try SensorDiscovery(simulating: simulated, on: loop)
        discovery.onChange = { [weak self] in self?.choose() }
        mailbox.deliver(on: loop) { [weak self] in self?.accept($0) }
    }

    subscript(kind: SensorKind) -> SensorSlot {
        slots[SensorKind.allCases.prefix { $0 != kind }.count]
    }

    /// Whether every device has been let go of.
    var isIdle: Bool { slots.allSatisfy(\.isIdle) }

    var reports: [SensorReport] {
        slots.flatMap { slot in
            candidates(for: slot).map { sensor in
                var report = sensor.report
                if report.role == .inUse { slot.health?.fill(&report, isRunning: slot.isRunning) }
                return report
            }
        }
    }

    /// Makes the first choice of sensors.
    func settle() {
        isSettled = true
        choose()
    }

    /// Call this once the daemon owns its name, and so the sensors.
    func announce() {
        isServing = true
        for slot in slots where slot.kind == .accelerometer || !candidates(for: slot).isEmpty { log(slot) }
        discovery.releaseAbandonedBuffers()
    }

    private func candidates(for slot: SensorSlot) -> [Sensor] {
        discovery.catalog.sensors(of: slot.kind, under: settings, incumbent: slot.sensor)
    }

    private func choose() {
        guard isSettled else { return }
        for slot in slots where slot.use(candidates(for: slot).first { $0.report.role == .inUse }) {
            if isServing { log(slot) }
            onChange(slot.kind, false)
        }
    }

    private func log(_ slot: SensorSlot) {
        let kind =
            slot.kind == .light || slot.kind == .proximity
            ? "\(slot.kind.rawValue) sensor" : slot.kind.rawValue
        if let sensor = slot.sensor { return Log.info("Using \(sensor.title) as the \(kind).") }
        let reasons = candidates(for: slot).map { " Not using \($0.title): \($0.report.roleReason)." }
        Log.info("No \(kind)." + reasons.joined())
    }

    private func accept(_ delivery: SensorSlot.Delivery) {
        guard self[delivery.kind].accept(delivery) else { return }
        switch delivery.event {
        case .reading: onChange(delivery.kind, true)
        case .sample(let sample, let chip): onSample(Diagnostics.LiveSample(sample: sample, chip: chip))
        // udev should have said so, but its event can be lost.
        case .vanished: discovery.rescan()
        case .finished: break
        }
    }
}
