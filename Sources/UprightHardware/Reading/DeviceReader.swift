import OrientationCore
import UprightLinux
import UprightModel

/// Reads one device on a thread that runs only while there are orders. There is never a second one.
final class DeviceReader: Sendable {
    /// An event with its order's serial, or nil when the thread has closed the device and ended.
    typealias Message = (serial: Int, event: ReadEvent)?

    private struct State {
        var orders: [ReadOrder] = []
        /// Wakes the thread. Nil while there is none.
        var newOrders: EventFD?
        var isCleanedUp: Bool = false
        var memories: [SensorKind: SensorMemory] = [:]
    }

    private let device: DeviceID
    private let driver: any Driver
    private let mailbox: Mailbox<Message>
    private let state: Locked<State> = Locked(State())

    init(of device: DeviceID, driver: any Driver, mailbox: Mailbox<Message>) {
        (self.device, self.driver, self.mailbox) = (device, driver, mailbox)
    }

    var isIdle: Bool { state.withLock { $0.newOrders == nil } }

    func memory(of sensor: Sensor) -> SensorMemory {
        state.withLock { state in
            let memory = state.memories[sensor.kind] ?? SensorMemory(of: sensor)
            state.memories[sensor.kind] = memory
            return memory
        }
    }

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
        var samplers: [Sampler] = []
        while true {
            newOrders.reset()
            let orders = state.withLock { $0.orders }
            // Old sources close before new ones open, since they may want the same buffer.
            samplers.removeAll { sampler in !orders.contains { $0.serial == sampler.order.serial } }
            samplers = orders.map { order in
                let sampler =
                    samplers.first { $0.order.serial == order.serial } ?? makeSampler(order, newOrders)
                sampler.order = order
                return sampler
            }
            if !samplers.isEmpty { sample(samplers, until: newOrders) }
            let isDone = state.withLock { state in
                state.isCleanedUp = true
                if samplers.isEmpty, state.orders.isEmpty { state.newOrders = nil }
                return state.newOrders == nil
            }
            if isDone { return mailbox.post(nil) }
        }
    }

    /// Reads each sensor when it is due, with one `poll()` for all of them.
    private func sample(_ samplers: [Sampler], until newOrders: EventFD) {
        var descriptors = PollSet()
        while true {
            descriptors.removeAll()
            for sampler in samplers { descriptors.append(sampler.descriptor) }
            descriptors.append(newOrders.descriptor.rawValue)
            descriptors.wait(seconds: samplers.reduce(.infinity) { min($0, $1.nextRead) } - Uptime.now)
            if descriptors.isReady(samplers.count) { return }
            for (index, sampler) in samplers.enumerated()
            where descriptors.isReady(index) || sampler.nextRead <= Uptime.now {
                sampler.read()
            }
        }
    }

    private func makeSampler(_ order: ReadOrder, _ newOrders: EventFD) -> Sampler {
        let context = SourceContext(
            sensor: order.sensor, memory: memory(of: order.sensor), newOrders: newOrders)
        return Sampler(order, driver: driver, context: context) { [mailbox] in
            mailbox.post((order.serial, $0))
        }
    }
}
