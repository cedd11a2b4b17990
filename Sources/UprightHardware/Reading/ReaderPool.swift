import OrientationCore
import UprightLinux
import UprightModel

/// Keeps a thread for each device, and brings their readers' reports to the event loop's thread.
package final class ReaderPool {
    /// Seconds until another try, when the system has no thread or descriptor to spare.
    private static let retryDelay: Double = 5

    package var onMessage: (ReaderMessage) -> Void = { _ in }

    private let loop: EventLoop
    private let mailbox: Mailbox<ReaderMessage?>
    private var threads: [DeviceID: DeviceThread] = [:]
    private var retry: EventLoop.Timer?

    package init(on loop: EventLoop) throws(Errno) {
        self.loop = loop
        mailbox = try Mailbox()
        mailbox.deliver(on: loop) { [unowned self] in $0.map(onMessage) }
    }

    /// Whether every device is closed.
    package var isIdle: Bool { threads.values.allSatisfy(\.isIdle) }

    /// How reading each sensor has gone.
    package var activities: [SensorKey: Activity] {
        threads.reduce(into: [:]) { all, entry in
            for (kind, activity) in entry.value.activities {
                all[SensorKey(device: entry.key, kind: kind)] = activity
            }
        }
    }

    /// Keeps a thread, and what its readers have learned, for as long as its device is in the catalog.
    package func keepThreads(for catalog: Catalog) {
        let sensors = catalog.sensors
        for device in threads.keys where !sensors.contains(where: { $0.device == device }) {
            try? threads.removeValue(forKey: device)?.follow([])
        }
        for sensor in sensors where threads[sensor.device] == nil {
            threads[sensor.device] = drivers.first { $0.name == sensor.driver }.map {
                DeviceThread(of: sensor.device, driver: $0, mailbox: mailbox)
            }
        }
    }

    /// Replaces the orders of all readers. The first call also undoes what a killed daemon left behind.
    package func follow(_ orders: [ReadOrder]) {
        retry?.cancel()
        for (device, thread) in threads {
            do {
                try thread.follow(orders.filter { $0.sensor.device == device })
            } catch {
                Log.warning("Cannot start reading \(device.sysPath): \(error). Trying again shortly.")
                retry?.cancel()
                retry = loop.schedule(after: Self.retryDelay) { [self] in follow(orders) }
            }
        }
    }
}
