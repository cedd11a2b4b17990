import OrientationCore
import UprightHardware
import UprightLinux

/// The sensor in use for one kind, its worker, and its last reading.
final class SensorSlot {
    /// A worker's event, stamped so that those of a stopped worker can be told apart.
    struct Delivery: Sendable {
        let kind: SensorKind
        let generation: Int
        let event: SensorWorker.Event
    }

    /// Seconds until another try, when the system has no thread or descriptor to spare.
    private static let retryDelay: Double = 5

    let kind: SensorKind
    private(set) var sensor: Sensor?
    private(set) var health: SensorHealth?
    /// It stays after a release, and goes with the device.
    private(set) var reading: Reading?
    /// Whether `reading` is from the worker that is running now.
    private(set) var isCurrent: Bool = false

    var isClaimed: Bool = false { didSet { reconcile() } }
    var isPaused: Bool = false { didSet { reconcile() } }
    /// Seconds between live samples, while someone wants them.
    var streamInterval: Double? { didSet { reconcile() } }

    private let mailbox: Mailbox<Delivery>
    private let loop: EventLoop
    private var generation: Int = 0
    private var worker: SensorWorker?
    /// Workers that were told to stop and have not finished, by generation. One may be stuck in a read.
    private var retiring: [Int: Sensor] = [:]
    private var retry: EventLoop.Timer?

    init(_ kind: SensorKind, mailbox: Mailbox<Delivery>, on loop: EventLoop) {
        self.kind = kind
        self.mailbox = mailbox
        self.loop = loop
    }

    var isRunning: Bool { worker != nil }
    var isIdle: Bool { worker == nil && retiring.isEmpty }

    /// Changes the sensor or its settings, and says whether it is another device.
    func use(_ new: Sensor?) -> Bool {
        let isSame = new.flatMap { sensor?.isSameDevice(as: $0) } ?? (new == nil && sensor == nil)
        if !isSame { (reading, health) = (nil, new.map(SensorHealth.init)) }
        sensor = new
        reconcile()
        return !isSame
    }

    /// Takes a worker's event, and says whether it is from the one that is running.
    func accept(_ delivery: Delivery) -> Bool {
        let isLive = worker != nil && delivery.generation == generation
        switch delivery.event {
        case .reading(let new) where isLive:
            (reading, isCurrent) = (new, true)
        case .finished:
            retiring[delivery.generation] = nil
            reconcile()
        case .reading, .sample, .vanished:
            break
        }
        return isLive
    }

    private func reconcile() {
        let wanted = !isPaused && (isClaimed || streamInterval != nil) ? sensor : nil
        if let running = worker, running.sensor != wanted {
            running.stop()
            retiring[generation] = running.sensor
            (worker, isCurrent) = (nil, false)
        }
        // Never a second worker on one device: the first would switch its buffer off.
        if worker == nil, let wanted, !retiring.values.contains(where: wanted.isSameDevice) { start(wanted) }
        worker?.stream(every: streamInterval)
    }

    private func start(_ sensor: Sensor) {
        guard let health else { return }
        generation += 1
        do {
            worker = try SensorWorker(reading: sensor, health: health, after: reading) {
                [mailbox, kind, generation] in
                mailbox.post(Delivery(kind: kind, generation: generation, event: $0))
            }
        } catch {
            Log.warning("\(sensor.title): cannot start reading it: \(error). Trying again shortly.")
            retry?.cancel()
            retry = loop.schedule(after: Self.retryDelay) { [weak self] in self?.reconcile() }
        }
    }
}
