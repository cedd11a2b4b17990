import UprightLinux
import UprightModel

/// Carries out one order on its device's thread: reads, estimates, reports, and retries after a failure.
final class Sampler {
    /// Failures in a row after which the source is closed and opened anew.
    private static let failuresBeforeReopen: Int = 3
    /// Seconds between attempts on a failing sensor: a quarter of the time that it has failed for, within these.
    private static let retryDelays: ClosedRange<Double> = 0.2...5
    /// Seconds of failure after which it is reported as `failing`.
    private static let failureTimeout: Double = 10

    var order: ReadOrder { didSet { if order.samples != oldValue.samples { nextRead = -.infinity } } }
    /// When to call `read`, unless `descriptor` becomes readable first.
    private(set) var nextRead: Double = -.infinity
    private(set) var descriptor: Int32?

    private let driver: any Driver
    private let context: SourceContext
    private let send: (ReadEvent) -> Void
    private var estimator: any Estimator
    private var source: (any SampleSource)?
    private var batch: [SensorSample] = []
    private var lastReading: Reading?
    private var failures: (count: Int, since: Double, isReported: Bool) = (0, 0, false)

    init(_ order: ReadOrder, driver: any Driver, context: SourceContext, send: @escaping (ReadEvent) -> Void)
    {
        (self.order, self.driver, self.context, self.send) = (order, driver, context, send)
        estimator = order.makeEstimator(learnedScale: context.memory.learned.withLock { $0.scale })
    }

    func read() {
        batch.removeAll(keepingCapacity: true)
        do {
            if source == nil { source = try driver.open(context) }
            try source?.read(into: &batch)
            let now = Uptime.now
            try estimate(at: now)
            schedule(after: now)
        } catch {
            backOff(from: error)
        }
    }

    private func estimate(at now: Double) throws(ReadFailure) {
        guard var newest = batch.last else { return }
        let reading = try estimator.add(batch) ?? (failures.isReported ? lastReading : nil)
        newest.time = now
        context.memory.statistics.withLock { $0.noteSample(newest, isFirst: lastReading == nil) }
        context.memory.learned.withLock { $0.scale = estimator.learnedScale }
        if let reading { send(.reading(reading)) }
        if order.samples != .off { send(.sample(newest)) }
        (lastReading, failures) = (reading ?? lastReading, (0, 0, false))
    }

    private func schedule(after now: Double) {
        if case .pause = estimator.demand { source = nil }
        let demand = estimator.demand.merged(with: order.samples)
        let condition = source?.waitCondition
        let isTimed = condition == nil || demand.needsRepeats && !batch.isEmpty
        nextRead = min(condition?.deadline ?? .infinity, isTimed ? now + demand.interval : .infinity)
        // Samples that are wanted at a steady rate are not read early.
        descriptor = isTimed && order.samples.needsRepeats ? nil : condition?.descriptor
    }

    private func backOff(from failure: ReadFailure) {
        let now = Uptime.now
        if failures.count == 0 { failures.since = now }
        failures.count += 1
        context.memory.statistics.withLock { $0.noteFailure(failure.description) }
        // An unplugged device fails a moment before udev says so, and that is no fault.
        if failures.count == (failure.errno == .noDevice ? Self.failuresBeforeReopen : 1) {
            context.memory.log.warn("\(failure). Skipping its samples until it recovers.")
        }
        if failures.count % Self.failuresBeforeReopen == 0 {
            source = nil
            let path = order.sensor.device.sysPath
            if !path.isEmpty, !Files.exists(path) { send(.vanished) }
        }
        let remaining = failures.since + Self.failureTimeout - now
        if remaining <= 0, !failures.isReported {
            failures.isReported = true
            send(.failing)
        }
        let delay = min((now - failures.since) / 4, remaining > 0 ? remaining : Self.retryDelays.upperBound)
        let interval = estimator.demand.merged(with: order.samples).interval
        (nextRead, descriptor) = (now + max(delay, Self.retryDelays.lowerBound, interval), nil)
    }
}
