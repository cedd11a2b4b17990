import OrientationCore

/// Decides how and when one sensor is read, makes readings of its samples, and judges its health.
///
/// It does no I/O and reads no clock. Its shell performs each action, and answers with the next input.
///
///              an order                    opened                  samples
///     idle ───────────────► opening ───────────────► reading ───────────────► waiting
///       ▲                    │  ▲── another way is left ──┘ ▲──────── due ───────┘
///       │                    └── no way is left ──► waiting, for longer at each failure
///       └── closing ◄── the order ends
package struct SensorReader: Sendable {
    /// Failures in a row after which the sensor is opened anew, or in another way. One can happen by chance.
    private static let failuresBeforeReopen: Int = 3
    /// The wait between attempts on a failing sensor is a quarter of the time that it has failed for, within these.
    private static let retryDelays: ClosedRange<Duration> = .milliseconds(200)...(.seconds(5))

    private enum Source {
        case closed
        /// With the reason that this way is tried.
        case opening(SensorReport.Method, because: String)
        case polled
        /// With its last value, and whether that was the same as the one before.
        case notifying(last: Vector?, isUnchanged: Bool)
        /// `queue` reads it.
        case queued
    }

    package private(set) var order: ReadOrder?

    private var record: SensorRecord = SensorRecord()
    private var freezeDetector: FreezeDetector?
    private var frozenSince: Instant?
    private var estimator: any Estimator = SampleValidator(kind: .accelerometer)
    private var source: Source = .closed
    private var queue: QueueReader?
    private var appeal: BufferAppeal = .unneeded
    private var rest: StreamRest = StreamRest()
    /// Nil for any other kind than an accelerometer.
    private var cost: ReadCost?
    private var slowReads: SlowReads = SlowReads()
    /// The rate in hertz that the open sensor was last asked for.
    private var rate: Double = 0
    private var readStart: Instant = .distantPast
    private var untriedMethods: ArraySlice<SensorReport.Method> = []
    private var batch: [SensorSample] = []
    private var hasSampled: Bool = false
    /// When the open sensor was last read without a failure.
    private var lastRead: Instant?
    private var failureCount: Int = 0
    /// The time of the first failure since the device last gave a good sample.
    private var failingSince: Instant?
    /// The wait that is under way, or that follows the closing that is.
    private var pendingWait: ReaderAction = .wait(until: .never)
    private var reports: [ReaderReport] = []
    private var reportedHealth: Health = Health()

    package init() {}

    package var activity: Activity { record.activity }

    /// Whether reading the same value again could change the reading.
    package var needsRepeats: Bool { demand.needsRepeats }

    private var sampleDemand: Demand { order?.samples ?? .off }

    private var demand: Demand { estimator.demand.merged(with: sampleDemand) }

    package mutating func handle(_ input: ReaderInput, at now: Instant) -> ReaderStep {
        let action = act(on: input, at: now)
        if record.health != reportedHealth {
            reportedHealth = record.health
            reports.append(.health(record.health))
        }
        return ReaderStep(
            reports: exchange(&reports, with: []), log: exchange(&record.log, with: []), action: action)
    }

    private mutating func act(on input: ReaderInput, at now: Instant) -> ReaderAction {
        switch (source, input) {
        case (_, .order(let new)):
            return follow(new, at: now)
        case (_, .closed):
            return pendingWait
        case (_, .due), (_, .rateSet):
            return beginRead(at: now)
        case (.opening(let method, let reason), .opened(let access)):
            record.activity.method = (method, reason)
            record.log.append(
                .transition(of: record.title, from: "closed", on: reason, to: "reading by \(method)"))
            use(access, at: now)
            return beginRead(at: now)
        case (_, .failure(let failure)) where rest.isPolled:
            record.activity.note(failure)
            rest.noteFault(at: now)
            return resumeStream(because: failure.description)
        case (.opening, .failure(let failure)):
            return untriedMethods.isEmpty
                ? backOff(from: failure, at: now) : openNext(because: failure.description)
        case (.queued, _):
            return advanceQueue(with: input, at: now)
        case (.polled, .value(let value)) where returnsToBuffer(after: value, at: now):
            return close(then: .wait(until: now))
        case (.notifying(let last, _), .value(let value)):
            source = .notifying(last: value, isUnchanged: value == last)
            fallthrough
        case (.polled, .value(let value)):
            takePolled(value, at: now)
            return finishRead(at: now)
        case (_, .failure(let failure)):
            return fallBack(from: failure, isFinal: failureCount + 1 >= Self.failuresBeforeReopen, at: now)
        case (_, .opened), (_, .scans), (_, .overflow), (_, .value):
            return pendingWait
        }
    }

    // MARK: Orders

    private mutating func follow(_ new: ReadOrder?, at now: Instant) -> ReaderAction {
        let old = order
        order = new
        guard new?.serial != old?.serial else {
            guard new?.samples != old?.samples, failureCount == 0 else { return pendingWait }
            // Samples that are newly wanted come at once. A change of pace counts from the last read.
            guard old?.samples != .off, let lastRead else { return beginRead(at: now) }
            return scheduleRead(at: lastRead)
        }
        if let new { start(new) }
        return close(then: .wait(until: new == nil ? .never : now))
    }

    private mutating func start(_ order: ReadOrder) {
        record.title = order.sensor.title
        estimator = order.makeEstimator(learnedScale: record.learnedScale)
        hasSampled = false
        failureCount = 0
        failingSince = nil
        guard order.sensor.kind == .accelerometer, freezeDetector == nil else { return }
        freezeDetector = FreezeDetector(
            knowing: order.chip, hidesNoise: order.sensor.quirks.contains(.hidesNoise))
        record.health.chip = order.chip
        cost = ReadCost(quirks: order.sensor.quirks)
    }

    // MARK: Opening and closing

    private mutating func open(_ sensor: Sensor) -> ReaderAction {
        let deadBuffer = sensor.methods.count > 1 ? record.health.deadBuffer : nil
        untriedMethods = deadBuffer == nil ? sensor.methods[...] : [.polling, .buffer]
        return openNext(because: deadBuffer ?? sensor.methodReason)
    }

    private mutating func openNext(because reason: String) -> ReaderAction {
        let method = untriedMethods.popFirst() ?? .polling
        source = .opening(method, because: reason)
        return .open(method)
    }

    private mutating func returnsToBuffer(after value: Vector, at now: Instant) -> Bool {
        guard record.health.deadBuffer != nil, order?.sensor.kind == .accelerometer,
            order?.sensor.quirks.contains(.reportsOnlyChanges) == true, appeal.succeeds(with: value, at: now)
        else { return false }
        record.health.deadBuffer = nil
        return true
    }

    /// Changes between the buffer and the raw files of a sound chip that streams, after this sample.
    private mutating func changeWay(after sample: SensorSample, at now: Instant) -> ReaderAction? {
        let pace = ReadPace(estimator: estimator.demand, samples: sampleDemand)
        if case .queued = source, queue?.canBePolledInstead(record) == true, untriedMethods.first == .polling,
            rest.begins(
                after: batch, areFilesProven: queue?.areRawFilesProven(record) == true, pace: pace, at: now)
        {
            return openNext(because: "its buffer would keep the bus busy at rest")
        }
        guard let cost, rest.ends(after: sample.value, cost: cost, pace: pace, at: now) else {
            return nil
        }
        return resumeStream(because: "its raw files do not keep up")
    }

    private mutating func resumeStream(because reason: String) -> ReaderAction {
        untriedMethods = [.buffer, .polling]
        return openNext(because: reason)
    }

    private mutating func use(_ access: Access, at now: Instant) {
        // Opening only ever raises the rate.
        rate = rest.slowsChip ? .infinity : order?.sensor.neededRate ?? 0
        switch access {
        case .polled:
            source = .polled
        case .notifying:
            source = .notifying(last: nil, isUnchanged: false)
        case .queued(let hasRawFiles):
            source = .queued
            queue = order.map { QueueReader(for: $0.sensor, hasRawFiles: hasRawFiles, at: now) }
        }
    }

    private mutating func close(then wait: ReaderAction) -> ReaderAction {
        pendingWait = wait
        lastRead = nil
        slowReads = SlowReads()
        rest.noteClosing()
        if case .closed = source { return wait }
        source = .closed
        return .close
    }

    // MARK: Reading

    private mutating func beginRead(at now: Instant) -> ReaderAction {
        guard let neededRate = order?.sensor.neededRate else { return pendingWait }
        if now >= failureDeadline { markFailing(true, on: "no good sample") }
        batch.removeAll(keepingCapacity: true)
        readStart = now
        let wantedRate = wantedRate(atLeast: neededRate)
        switch source {
        case .closed, .opening:
            return order.map { open($0.sensor) } ?? pendingWait
        case _ where wantedRate != rate:
            rate = wantedRate
            return .setRate(rate, slows: rest.slowsChip)
        case .polled, .notifying:
            return .poll()
        case .queued:
            return advanceQueue(with: .due, at: now)
        }
    }

    /// In hertz: enough for the estimator, for the samples that are wanted, and for quick reads.
    private func wantedRate(atLeast neededRate: Double) -> Double {
        guard let cost else { return neededRate }
        let forQuickReads: Double? = if case .polled = source { cost.rate } else { nil }
        return max(neededRate, (1 / sampleDemand.interval.seconds).rounded(), forQuickReads ?? 0)
    }

    private mutating func takePolled(_ value: Vector, at now: Instant) {
        let duration = now - readStart
        cost?.add(duration)
        if cost?.waitsForEachAxis == true {
            batch += slowReads.samples(of: value, readIn: duration, at: now)
        } else {
            batch.append(SensorSample(time: now, value: value, origin: .polled))
        }
    }

    private mutating func advanceQueue(with input: ReaderInput, at now: Instant) -> ReaderAction {
        switch queue?.handle(input, at: now, batch: &batch, record: &record) {
        case .perform(let action): return action
        case .fail(let failure): return fallBack(from: failure, isFinal: true, at: now)
        case .finish, nil: return finishRead(at: now)
        case .wait(let failure):
            if failingSince == nil { record.warn("\(failure).", at: now) }
            failingSince = failingSince ?? now
            return scheduleRead(at: now)
        }
    }

    private mutating func finishRead(at now: Instant) -> ReaderAction {
        guard var newest = batch.last else { return scheduleRead(at: now) }
        do {
            if let reading = try estimator.add(batch) { reports.append(.reading(reading)) }
        } catch {
            guard rest.isPolled else { return backOff(from: error, at: now) }
            return act(on: .failure(error), at: now)
        }
        record.learnedScale = estimator.learnedScale
        if newest.origin.isFromDevice { noteGoodSample(newest) }
        newest.isFrozen = freezeDetector?.isSuspect ?? false
        if sampleDemand != .off { reports.append(.sample(newest)) }
        return changeWay(after: newest, at: now) ?? scheduleRead(at: now)
    }

    private mutating func scheduleRead(at now: Instant) -> ReaderAction {
        lastRead = now
        let estimated = estimator.demand
        if case .pause(let pause) = estimated { return close(then: .wait(until: now + pause)) }
        let demand = estimated.merged(with: sampleDemand)
        // A device that has nothing new can be waited for, until this deadline.
        let quietUntil: Instant? =
            switch source {
            case .notifying(_, isUnchanged: true): .never
            case .queued: queue?.quietDeadline(at: now, record: record)
            default: nil
            }
        let isTimed = quietUntil == nil || demand.needsRepeats && !batch.isEmpty
        // Samples that are wanted at a steady rate are not read early.
        let isPaced = isTimed && sampleDemand.needsRepeats
        let pause: Duration =
            if case .polled = source, let cost {
                cost.pause(estimator: estimated, samples: sampleDemand, replacesStream: rest.isPolled)
            } else {
                demand.interval
            }
        let due = isTimed ? now + pause : .never
        pendingWait = .wait(
            until: min(quietUntil ?? .never, due, failureDeadline),
            orForDevice: quietUntil != nil && !isPaced)
        return pendingWait
    }

    // MARK: Health

    /// When the failures so far will have lasted for too long. Neither reopening nor a repeated value ends them.
    private var failureDeadline: Instant {
        guard let failingSince, !record.health.isFailing else { return .never }
        return failingSince + Health.failureTimeout
    }

    private mutating func noteGoodSample(_ sample: SensorSample) {
        record.activity.note(sample, isFirstOfClaim: !hasSampled)
        hasSampled = true
        failureCount = 0
        failingSince = nil
        if sample.origin != .verified {
            freezeDetector?.add(Sample(time: sample.time.seconds, acceleration: sample.value))
        }
        if let findings = freezeDetector?.findings {
            record.activity.gravity = record.learnedScale
            record.health.chip = findings
        }
        frozenSince = record.health.chip.isFrozen ? frozenSince ?? sample.time : nil
        let isLongFrozen = frozenSince.map { sample.time - $0 >= Health.failureTimeout } ?? false
        markFailing(isLongFrozen, on: isLongFrozen ? "a frozen chip" : "a good sample")
    }

    private mutating func markFailing(_ isFailing: Bool, on event: String) {
        guard isFailing != record.health.isFailing else { return }
        record.health.isFailing = isFailing
        let states = isFailing ? ("working", "failing") : ("failing", "working")
        record.log.append(.transition(of: record.title, from: states.0, on: event, to: states.1))
    }

    /// - Parameter isFinal: Whether the present way is not worth another try, if there is another.
    private mutating func fallBack(from failure: ReadFailure, isFinal: Bool, at now: Instant) -> ReaderAction
    {
        guard isFinal, failure.cause != .unplugged, !untriedMethods.isEmpty else {
            return backOff(from: failure, at: now)
        }
        record.warn("\(failure). Trying another way to read it.", at: now)
        return openNext(because: failure.description)
    }

    private mutating func backOff(from failure: ReadFailure, at now: Instant) -> ReaderAction {
        let since = failingSince ?? now
        failingSince = since
        failureCount += 1
        record.activity.note(failure)
        // An unplugged device fails a moment before udev says so, and that is no fault.
        if failureCount == (failure.cause == .unplugged ? Self.failuresBeforeReopen : 1) {
            record.warn("\(failure). Skipping its samples until it recovers.", at: now)
        }
        if now >= failureDeadline { markFailing(true, on: failure.description) }
        let delay = min(max((now - since) / 4, Self.retryDelays.lowerBound), Self.retryDelays.upperBound)
        pendingWait = .wait(until: min(now + max(delay, demand.interval), failureDeadline))

        let reopens = failureCount.isMultiple(of: Self.failuresBeforeReopen)
        if reopens, failure.cause == .unplugged { reports.append(.vanished) }
        if case .opening = source { return close(then: pendingWait) }
        return reopens ? close(then: pendingWait) : pendingWait
    }
}
