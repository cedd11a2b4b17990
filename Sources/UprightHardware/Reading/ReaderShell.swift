import UprightLinux
import UprightModel

/// Performs the actions of one sensor's reader, on its device's thread.
final class ReaderShell {
    /// When to call `handle(.due)`, unless `descriptor` becomes readable first.
    private(set) var deadline: Instant = .never
    private(set) var descriptor: Int32?
    private(set) var reader: SensorReader

    private let driver: any Driver
    private let newOrders: EventFD
    private let send: (_ serial: Int?, [ReaderReport]) -> Void
    private var sensor: (any SensorHandle)?

    init(
        _ reader: SensorReader, driver: any Driver, newOrders: EventFD,
        send: @escaping (_ serial: Int?, [ReaderReport]) -> Void
    ) {
        self.reader = reader
        self.driver = driver
        self.newOrders = newOrders
        self.send = send
    }

    /// Runs the reader until it waits again.
    func handle(_ first: ReaderInput) {
        var input: ReaderInput? = first
        while let current = input {
            let step = reader.handle(current, at: .now)
            for entry in step.log { entry.write() }
            if !step.reports.isEmpty { send(reader.order?.serial, step.reports) }
            do {
                input = try perform(step.action)
            } catch {
                input = .failure(blamingRemoval(for: error))
            }
        }
    }

    /// Returns nil for a wait, which is the thread's to make.
    private func perform(_ action: ReaderAction) throws(ReadFailure) -> ReaderInput? {
        switch action {
        case .open(let method):
            if sensor == nil, let order = reader.order {
                sensor = try driver.handle(HandleContext(sensor: order.sensor, newOrders: newOrders))
            }
            return try (sensor?.open(method)).map(ReaderInput.opened)
        case .setRate(let hertz, let slows):
            try sensor?.setRate(hertz, slows: slows)
            return .rateSet
        case .close:
            sensor?.close()
            sensor = nil
            return .closed
        case .drain:
            return try (sensor?.drain()).map(ReaderInput.scans) ?? .overflow
        case .poll(let channel):
            return try (sensor?.poll(channel: channel)).map(ReaderInput.value)
        case .wait(let until, let orForDevice):
            deadline = until
            descriptor = orForDevice ? sensor?.descriptor : nil
            return nil
        }
    }

    /// Not every driver says ENODEV once its device has gone.
    private func blamingRemoval(for failure: ReadFailure) -> ReadFailure {
        var failure = failure
        if let path = reader.order?.sensor.device.sysPath, !path.isEmpty, !Files.exists(path) {
            failure.cause = .unplugged
        }
        return failure
    }
}

extension LogEntry {
    package func write() {
        switch self {
        case .warning(let text): Log.warning(text)
        case .info(let text): Log.info(text)
        case .debug(let text): Log.debug(text)
        }
    }
}
