import OrientationCore
import UprightLinux
import UprightModel

/// Keeps a reader for each device, and brings their events to the event loop's thread.
package final class ReaderPool {
    /// Seconds until another try, when the system has no thread or descriptor to spare.
    private static let retryDelay: Double = 5

    package let events: Broadcast<(serial: Int, event: ReadEvent)> = Broadcast()

    private let loop: EventLoop
    private let mailbox: Mailbox<DeviceReader.Message>
    private var readers: [DeviceID: DeviceReader] = [:]
    private var orders: [ReadOrder] = []
    private var isStarted: Bool = false
    private var retry: EventLoop.Timer?

    package init(for catalogs: Broadcast<Catalog>, on loop: EventLoop) throws(Errno) {
        self.loop = loop
        mailbox = try Mailbox()
        mailbox.deliver(on: loop) { [events] in $0.map(events.send) }
        catalogs.listen { [self] in keepReaders(for: $0.sensors) }
    }

    /// Whether every device is closed.
    package var isIdle: Bool { readers.values.allSatisfy(\.isIdle) }

    /// Lets the readers touch their devices. Until the daemon owns its name, they may be another daemon's.
    package func start() {
        isStarted = true
        follow(orders)
    }

    /// Has every device closed, for good.
    package func stop() {
        follow([])
        isStarted = false
    }

    /// Replaces the orders of all readers.
    package func follow(_ orders: [ReadOrder]) {
        self.orders = orders
        retry?.cancel()
        for (device, reader) in readers where isStarted {
            do {
                try reader.follow(orders.filter { $0.sensor.device == device })
            } catch {
                Log.warning("Cannot start reading \(device.sysPath): \(error). Trying again shortly.")
                retry = loop.schedule(after: Self.retryDelay) { [self] in follow(self.orders) }
            }
        }
    }

    /// The candidate's report, with how reading it has gone.
    package func report(on candidate: Candidate) -> SensorReport {
        let sensor = candidate.sensor
        var report = candidate.report
        guard let memory = readers[sensor.device]?.memory(of: sensor) else { return report }
        report.activity.isRunning = orders.contains { $0.sensor == sensor }
        let gravity = sensor.kind == .accelerometer ? memory.learned.withLock { $0.scale } : nil
        memory.statistics.withLock { $0.fill(&report, gravity: gravity, at: Uptime.now) }
        return report
    }

    private func keepReaders(for sensors: [Sensor]) {
        for device in readers.keys where !sensors.contains(where: { $0.device == device }) {
            try? readers.removeValue(forKey: device)?.follow([])
        }
        for sensor in sensors where readers[sensor.device] == nil {
            readers[sensor.device] = drivers.first { $0.name == sensor.driver }.map {
                DeviceReader(of: sensor.device, driver: $0, mailbox: mailbox)
            }
        }
    }
}
