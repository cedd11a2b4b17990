import OrientationCore
import UprightLinux
import UprightModel

/// The reports of one step of one reader.
package struct ReaderMessage: Sendable {
    package let sensor: SensorKey
    /// That of the order which the reader was following.
    package let serial: Int?
    package let reports: [ReaderReport]
}

/// Runs the readers of one device, on a thread that exists only while there are orders. There is never a second one.
final class DeviceThread: Sendable {
    private struct State {
        var orders: [ReadOrder] = []
        /// Wakes the thread. Nil while there is none.
        var newOrders: EventFD?
        var isCleanedUp: Bool = false
        /// The readers, while there is no thread to hold them.
        var readers: [SensorKind: SensorReader] = [:]
        var activities: [SensorKind: Activity] = [:]
    }

    private let device: DeviceID
    private let driver: any Driver
    /// Gets nil when the thread has closed the device and ended.
    private let mailbox: Mailbox<ReaderMessage?>
    private let state: Locked<State> = Locked(State())

    init(of device: DeviceID, driver: any Driver, mailbox: Mailbox<ReaderMessage?>) {
        self.device = device
        self.driver = driver
        self.mailbox = mailbox
    }

    var isIdle: Bool { state.withLock { $0.newOrders == nil } }

    var activities: [SensorKind: Activity] { state.withLock { $0.activities } }

    /// Replaces the orders, and returns at once. A thread that is stuck in a read takes them afterwards.
    func follow(_ orders: [ReadOrder]) throws(Errno) {
        let needsThread = state.withLock { state in
            if state.orders != orders { state.newOrders?.signal() }
            state.orders = orders
            return state.newOrders == nil && (!orders.isEmpty || !state.isCleanedUp)
        }
        guard needsThread else { return }
        let newOrders = try EventFD()
        state.withLock { $0.newOrders = newOrders }
        do {
            try Thread.detach(name: "reader") { [self] in run(newOrders) }
        } catch {
            state.withLock { $0.newOrders = nil }
            throw error
        }
    }

    private func run(_ newOrders: EventFD) {
        if !state.withLock({ $0.isCleanedUp }) { driver.cleanUp(device) }
        var shells: [SensorKind: ReaderShell] = [:]
        while true {
            newOrders.reset()
            let orders = state.withLock { $0.orders }
            // Sensors close before others open, since they may want the same buffer.
            for (kind, shell) in shells where !orders.contains(where: { $0.sensor.kind == kind }) {
                shell.handle(.order(nil))
                shells[kind] = nil
                state.withLock { $0.readers[kind] = shell.reader }
            }
            for order in orders {
                let shell = shells[order.sensor.kind] ?? makeShell(for: order.sensor.key, newOrders)
                shells[order.sensor.kind] = shell
                shell.handle(.order(order))
            }
            if !shells.isEmpty { read(Array(shells), until: newOrders) }
            let isDone = state.withLock { state in
                state.isCleanedUp = true
                if shells.isEmpty, state.orders.isEmpty { state.newOrders = nil }
                return state.newOrders == nil
            }
            if isDone { return mailbox.post(nil) }
        }
    }

    /// Runs each reader when it is due, with one `poll()` for all of them.
    private func read(_ shells: [(key: SensorKind, value: ReaderShell)], until newOrders: EventFD) {
        var descriptors = PollSet()
        while true {
            descriptors.removeAll()
            var deadline = Instant.never
            for (kind, shell) in shells {
                state.withLock { $0.activities[kind] = shell.reader.activity }
                descriptors.append(shell.descriptor)
                deadline = min(deadline, shell.deadline)
            }
            descriptors.append(newOrders.descriptor.rawValue)
            descriptors.wait(seconds: (deadline - .now).seconds)
            if descriptors.isReady(shells.count) { return }
            let now = Instant.now
            for (index, (_, shell)) in shells.enumerated()
            where descriptors.isReady(index) || shell.deadline <= now {
                shell.handle(.due)
            }
        }
    }

    private func makeShell(for sensor: SensorKey, _ newOrders: EventFD) -> ReaderShell {
        let reader = state.withLock { $0.readers.removeValue(forKey: sensor.kind) } ?? SensorReader()
        return ReaderShell(reader, driver: driver, newOrders: newOrders) { [mailbox] serial, reports in
            mailbox.post(ReaderMessage(sensor: sensor, serial: serial, reports: reports))
        }
    }
}
