import OrientationCore

/// Reads a sensor that queues its scans. The queue and the raw files are two witnesses, and whichever gives
/// plausible, changing values is believed.
///
///     draining ──► probing one channel ──► reading the raw files ──► draining their echoes ──► finished
///         └──────────────┴─ each is skipped when it has nothing to add ─┘
struct QueueReader: Sendable {
    enum Outcome {
        case perform(ReaderAction)
        /// The batch is whole.
        case finish
        /// The sensor gives nothing, but is kept open, since a scan would show that it is back.
        case wait(ReadFailure)
        case fail(ReadFailure)
    }

    private enum Phase {
        case draining
        case probing(channel: Int)
        case readingRawFiles(Question)
        case drainingEchoes
    }

    /// What the raw files are asked.
    private enum Question {
        /// Has the buffer missed a change? With the channel that suggested so, as it was read.
        case hasBufferMissed(probe: (channel: Int, value: Double)?)
        /// Was the last scan a turn, or a stray?
        case wasJumpReal
        /// Are these scans nonsense?
        case areScansNonsense
        /// Do the files follow the turn that the buffer has shown?
        case areFilesLive
    }

    /// A chip that is known to stream has stopped after this long.
    private static let silenceLimit: Duration = .seconds(3)
    /// So many drains in a row that find scans, each within a period, show that a chip streams.
    private static let streamLength: Int = 5
    /// A drain that comes this long after the last, and finds more than `backlogLength` scans, follows a stall.
    private static let stall: Duration = .seconds(3)
    private static let backlogLength: Int = 3
    private static let slowRead: Duration = .seconds(1)

    private let kind: SensorKind
    private let quirks: Quirks
    private var phase: Phase = .draining
    private var watchdog: BufferWatchdog
    private var liveness: Liveness = .unwitnessed
    private var screen: ScanScreen
    /// Nil without raw files.
    private var rawFiles: RawWitness?
    /// What the sensor is believed to read.
    private var lastValue: Vector?
    private var lastDrain: Instant
    /// The time of the last scan, or of the opening.
    private var lastScanTime: Instant
    private var drainsWithScans: Int = 0
    private var hasScanned: Bool = false
    private var isSilent: Bool = true
    private var checkStart: Instant = .distantPast
    private var checkReads: Int = 0
    private var isVerified: Bool = false
    /// Whether the driver has refused a raw read because its buffer runs. Both then read the same registers.
    private var areRawFilesBusy: Bool = false

    init(for sensor: Sensor, hasRawFiles: Bool, at now: Instant) {
        kind = sensor.kind
        quirks = sensor.quirks
        watchdog = BufferWatchdog(quirks: quirks)
        screen = ScanScreen(reportsOnlyChanges: quirks.contains(.reportsOnlyChanges))
        rawFiles = hasRawFiles ? RawWitness(kind: kind) : nil
        lastDrain = now
        lastScanTime = now
    }

    /// When to read again at the latest, if there is nothing to do until a scan comes. Otherwise nil.
    func quietDeadline(at now: Instant, record: SensorRecord) -> Instant? {
        if rawFiles != nil, !watchdog.hasStarted { return now }
        guard isSilent, screen.confirmationDeadline == nil, !distrustsScans(record) else { return nil }
        guard rawFiles != nil else { return silenceDeadline(record) }
        // A chip that should stream, and does not, is polled at the estimator's pace.
        return quirks.contains(.reportsOnlyChanges) || watchdog.nextCheck > now ? watchdog.nextCheck : nil
    }

    /// Whether it is an accelerometer that is streaming now, and whose raw files may tell the same.
    func canBePolledInstead(_ record: SensorRecord) -> Bool {
        kind == .accelerometer && !quirks.contains(.reportsOnlyChanges) && record.hasStreamed && !isSilent
            && (areRawFilesBusy || canConsultRawFiles(record))
    }

    func areRawFilesProven(_ record: SensorRecord) -> Bool {
        areRawFilesBusy || record.health.rawFiles == .live
    }

    mutating func handle(
        _ input: ReaderInput, at now: Instant, batch: inout [SensorSample], record: inout SensorRecord
    ) -> Outcome {
        switch (phase, input) {
        case (_, .due):
            phase = .draining
            isVerified = false
            return .perform(.drain)
        case (.draining, .scans), (.draining, .overflow):
            let hadValue = lastValue != nil
            take(input, at: now, into: &batch, record: &record)
            isSilent = batch.isEmpty
            return afterDrain(hadValue: hadValue, at: now, batch: &batch, record: record)
        case (.drainingEchoes, .scans), (.drainingEchoes, .overflow):
            take(input, at: now, into: &batch, record: &record)
            return finish(at: now, batch: &batch, record: record)
        case (.probing(let channel), .value(let value)):
            checkReads += 1
            guard let lastValue, rawFiles?.agrees(value.x, on: channel, with: lastValue) == true else {
                return ask(.hasBufferMissed(probe: (channel, value.x)))
            }
            isVerified = true
            liveness.noteAnswer()
            return conclude(.agrees, at: now, batch: &batch, record: &record)
        case (.readingRawFiles(let question), .value(let value)):
            checkReads += kind.channelCount
            return hear(value, on: question, at: now, batch: &batch, record: &record)
        case (.probing, .failure(let failure)), (.readingRawFiles(.hasBufferMissed), .failure(let failure)):
            areRawFilesBusy = failure.cause == .busy
            guard !areRawFilesBusy else { return conclude(.busy, at: now, batch: &batch, record: &record) }
            record.activity.note(failure)
            record.warn("cannot tell whether its buffer still works: \(failure).", at: now)
            let finding = noteFailedCheck(failure.cause == .timedOut ? .timedOut : .failed)
            return conclude(finding, at: now, batch: &batch, record: &record)
        case (.readingRawFiles, .failure):
            rawFiles?.answers = false
            return drainEchoes()
        case (_, .failure(let failure)):
            return .fail(failure)
        case (_, .order), (_, .opened), (_, .rateSet), (_, .closed), (_, .scans), (_, .overflow), (_, .value):
            return .finish
        }
    }

    // MARK: The queue

    private mutating func take(
        _ input: ReaderInput, at now: Instant, into batch: inout [SensorSample], record: inout SensorRecord
    ) {
        let span = min(lastDrain, now)...now
        lastDrain = now
        guard case .scans(let scans) = input else {
            // A full queue drops the newest scans, so it holds only old ones.
            noteStream(at: now, record: &record)
            watchdog.noteScans(1, isChange: true, at: now)
            screen.forgetJump()
            lastValue = nil
            return
        }
        guard !scans.isEmpty else { return }
        noteStream(at: now, record: &record)
        if kind == .accelerometer, now - span.lowerBound > Self.stall, scans.count > Self.backlogLength {
            screen.noteStall(at: now)
        }
        let times = ScanTimes(of: scans, in: span)
        let before = lastValue
        let isAfterSlowRead =
            if case .drainingEchoes = phase { now - checkStart > Self.slowRead } else { false }
        // The raw files may do better than a buffer of zeros. Without them, it is for the estimator to refuse.
        for (index, scan) in scans.enumerated() where rawFiles == nil || kind.admits(scan.value) {
            // Scans that queued up during a slow raw read are older than its answer, which has the last word.
            let isRestored = isAfterSlowRead && scan.value == before && lastValue != before
            guard isRestored || rawFiles?.takeEcho(scan.value, at: now) != true else { continue }
            if kind == .accelerometer {
                screen.add(
                    scan.value, after: lastValue, isOdd: rawFiles?.outweighs(scan.value) == true, at: now)
            }
            lastValue = scan.value
            guard !screen.isSettling(at: now) else { continue }
            batch.append(SensorSample(time: times[index], value: scan.value, origin: .measured))
        }
        guard scans.contains(where: { kind.admits($0.value) }) else { return }
        liveness.noteScan()
        watchdog.noteScans(scans.count, isChange: lastValue != before, at: now)
    }

    private mutating func noteStream(at now: Instant, record: inout SensorRecord) {
        drainsWithScans = now - lastScanTime < ScanScreen.longestPeriod ? drainsWithScans + 1 : 1
        lastScanTime = now
        hasScanned = true
        if drainsWithScans >= Self.streamLength { record.hasStreamed = true }
    }

    /// Without raw files, only silence shows that a queue has died, and only on a device that is sure to send.
    private func silenceDeadline(_ record: SensorRecord) -> Instant {
        if quirks.contains(hasScanned ? .keepsReporting : .reportsWhenOpened) {
            return lastScanTime + Quirks.reportDeadline
        }
        let streams = kind == .accelerometer && record.hasStreamed && !quirks.contains(.reportsOnlyChanges)
        return streams && rawFiles == nil ? lastScanTime + Self.silenceLimit : .never
    }

    private mutating func afterDrain(
        hadValue: Bool, at now: Instant, batch: inout [SensorSample], record: SensorRecord
    ) -> Outcome {
        if now >= silenceDeadline(record) {
            let seconds = Int((now - lastScanTime).seconds)
            let hasBuffer = quirks.isDisjoint(with: [.keepsReporting, .reportsWhenOpened])
            return .fail(
                ReadFailure(
                    hasBuffer ? "its buffer has fallen silent" : "it has sent nothing for \(seconds) s"))
        }
        let isJumpDue = isSilent && screen.confirmationDeadline.map { now >= $0 } == true
        if isJumpDue { screen.forgetJump() }
        guard let rawFiles else { return finish(at: now, batch: &batch, record: record) }
        checkStart = now
        checkReads = 0
        guard let lastValue else {
            // The kernel gives no first sample.
            let isDue = hadValue || now >= watchdog.nextCheck
            return isDue ? ask(.hasBufferMissed(probe: nil)) : .finish
        }
        if distrustsScans(record) { return ask(.areScansNonsense) }
        if isJumpDue, quirks.contains(.reportsOnlyChanges), canConsultRawFiles(record) {
            return ask(.wasJumpReal)
        }
        // A first scan that looks like gravity is passed on before the raw files are read, which can take seconds.
        if now >= watchdog.nextCheck, hadValue || !rawFiles.isUsual(lastValue) {
            guard watchdog.hasStarted, quirks.contains(.reportsOnlyChanges) else {
                return ask(.hasBufferMissed(probe: nil))
            }
            // Each raw read wakes a hub, so one channel is read first.
            let channel = rawFiles.likeliestToChange(in: lastValue)
            phase = .probing(channel: channel)
            return .perform(.poll(channel: channel))
        }
        if record.health.rawFiles == .untested, screen.isSteady, rawFiles.isFar(from: lastValue) {
            return ask(.areFilesLive)
        }
        return finish(at: now, batch: &batch, record: record)
    }

    private func finish(at now: Instant, batch: inout [SensorSample], record: SensorRecord) -> Outcome {
        if liveness == .dead, batch.isEmpty {
            return .wait(ReadFailure("its buffer is silent, and its raw files have stopped answering"))
        }
        let hasStopped =
            quirks.contains(.keepsReporting) && record.hasStreamed && now - lastScanTime > Self.silenceLimit
        guard batch.isEmpty, let lastValue, !hasStopped else { return .finish }
        let origin: SensorSample.Origin =
            screen.confirmationDeadline != nil ? .unconfirmed : isVerified ? .verified : .repeated
        batch.append(SensorSample(time: now, value: lastValue, origin: origin))
        return .finish
    }

    // MARK: The raw files

    private func canConsultRawFiles(_ record: SensorRecord) -> Bool {
        if case .stale = record.health.rawFiles { false } else { rawFiles?.answers == true }
    }

    private func distrustsScans(_ record: SensorRecord) -> Bool {
        screen.isErratic && canConsultRawFiles(record)
    }

    private mutating func ask(_ question: Question) -> Outcome {
        phase = .readingRawFiles(question)
        return .perform(.poll())
    }

    private mutating func drainEchoes() -> Outcome {
        phase = .drainingEchoes
        return .perform(.drain)
    }

    private mutating func hear(
        _ value: Vector, on question: Question, at now: Instant, batch: inout [SensorSample],
        record: inout SensorRecord
    ) -> Outcome {
        // While scans are in doubt, `lastValue` may be the raw files' own.
        let scanned: Vector? = if case .areScansNonsense = question { screen.lastScan } else { lastValue }
        let testimony =
            rawFiles?.hear(value, reads: checkReads, beside: scanned, at: now, health: &record.health)
            ?? .implausible
        switch (question, testimony) {
        case (.hasBufferMissed(let probe), _):
            let isErratic = probe.map {
                rawFiles?.agrees($0.value, on: $0.channel, with: value, remember: false) == false
            }
            let testimony = isErratic == true ? .implausible : testimony
            return check(value, testimony, at: now, batch: &batch, record: &record)
        case (_, .implausible):
            rawFiles?.answers = false
        case (.wasJumpReal, _):
            believe(value, .measured, at: now, batch: &batch)
        case (.areScansNonsense, .agrees):
            screen.trust()
            rawFiles?.believe(value)
            if batch.isEmpty { believe(value, .polled, at: now, batch: &batch) }
        case (.areScansNonsense, _):
            let isProven = !isSilent && rawFiles?.refuteScan(with: value) == true
            if isProven { return giveUp(because: "its buffer gives nonsense", record: &record) }
            batch.removeAll()
            believe(value, .polled, at: now, batch: &batch)
        case (.areFilesLive, _):
            record.health.rawFiles = testimony == .unmoved ? .stale(value) : .live
        }
        return drainEchoes()
    }

    /// Judges a regular check, which has read every channel.
    private mutating func check(
        _ value: Vector, _ testimony: RawWitness.Testimony, at now: Instant, batch: inout [SensorSample],
        record: inout SensorRecord
    ) -> Outcome {
        if testimony != .implausible { liveness.noteAnswer() }
        switch testimony {
        case .moved:
            return conclude(.changed, with: value, at: now, batch: &batch, record: &record)
        case .outweighs:
            screen.distrust()
            batch.removeAll()
            believe(value, .polled, at: now, batch: &batch)
        case .alone:
            believe(value, .polled, at: now, batch: &batch)
        case .agrees where isSilent && !quirks.contains(.reportsOnlyChanges):
            believe(value, .polled, at: now, batch: &batch)
        case .agrees:
            rawFiles?.believe(value)
        case .unmoved:
            // Files that used to follow the buffer are put to the test again at the next turn.
            record.health.rawFiles = .untested
            rawFiles?.believe(value)
        case .implausible:
            return conclude(noteFailedCheck(.agrees), at: now, batch: &batch, record: &record)
        }
        return conclude(.agrees, at: now, batch: &batch, record: &record)
    }

    /// Returns what to tell the watchdog, in place of the given finding.
    private mutating func noteFailedCheck(_ finding: BufferWatchdog.Finding) -> BufferWatchdog.Finding {
        liveness.noteFailedCheck()
        return liveness == .missedCheck && finding != .timedOut ? .lost : finding
    }

    private mutating func conclude(
        _ finding: BufferWatchdog.Finding, with value: Vector? = nil, at now: Instant,
        batch: inout [SensorSample],
        record: inout SensorRecord
    ) -> Outcome {
        switch watchdog.handle(finding, reads: checkReads, from: checkStart, to: now) {
        case .giveUp(let reason): return giveUp(because: reason, record: &record)
        case .useRawValue: value.map { believe($0, .polled, at: now, batch: &batch) }
        case nil: break
        }
        return drainEchoes()
    }

    private mutating func believe(
        _ value: Vector, _ origin: SensorSample.Origin, at now: Instant, batch: inout [SensorSample]
    ) {
        rawFiles?.believe(value)
        screen.forgetJump()
        lastValue = value
        lastDrain = now
        batch.append(SensorSample(time: now, value: value, origin: origin))
    }

    private func giveUp(because reason: String, record: inout SensorRecord) -> Outcome {
        record.health.deadBuffer = reason
        return .fail(ReadFailure(reason))
    }
}
