import OrientationCore
import UprightModel

/// Plays a trace through the daemon's own readers, as their shell, on the trace's clock.
///
/// A poll gets the newest row at or before its time, and a drain every row since the last.
package struct Replay {
    package enum Mode {
        /// Detects turns, as on a polled chip or a buffered one.
        case turns(Sensitivity, isBuffered: Bool)
        /// Detects tablet mode. The offsets are taken off each reading, in the trace's axes.
        case hinge(lidOffset: Vector, baseOffset: Vector)
    }

    package enum Outcome: Equatable, Sendable {
        case orientation(SensorOrientation)
        case tabletMode(Bool)
    }

    package struct Change: Equatable, Sendable {
        /// The time of the read that decided it, on the trace's clock.
        package let time: Double
        package let outcome: Outcome
    }

    /// One of the trace's accelerometers.
    private struct Chip {
        let role: Role
        var reader: SensorReader = SensorReader()
        var deadline: Instant = .never
        var waitsForRow: Bool = false
    }

    /// A hinge's row may be this much early and still be read, since a trace has none between its rows.
    private static let slack: Duration = .milliseconds(10)

    /// How many samples the readers have been given. Both of a hinge's sensors read together count once.
    package private(set) var samplesRead: Int = 0

    private let trace: TraceReader
    private let mode: Mode
    private var chips: [Chip] = []
    private var hinge: HingeTracker?
    private var outcome: Outcome?
    /// The time of the first row, which the readers take for their boot.
    private let origin: Double
    private var now: Instant = Instant(seconds: 0)
    private var row: TraceRecord?
    private var upcoming: TraceRecord?
    /// For how long the row before `row` lasted.
    private var rowInterval: Duration = .zero
    private var undrained: [Scan] = []

    package init(reader trace: TraceReader, _ mode: Mode = .turns(.balanced, isBuffered: false))
        throws(TraceError)
    {
        self.trace = trace
        self.mode = mode
        upcoming = try trace.nextRecord()
        origin = upcoming?.sample.time ?? 0
        switch mode {
        case .turns(let sensitivity, _):
            chips = [Chip(role: .displayAccelerometer)]
            run(0, from: .order(Self.order(for: .displayAccelerometer, sensitivity, isBuffered: isBuffered)))
        case .hinge:
            chips = HingeSensors.accelerometers.map { Chip(role: $0) }
            outcome = .tabletMode(false)
        }
    }

    /// How many reads were refused as failed.
    package var samplesIgnored: UInt64 { chips.reduce(0) { $0 + $1.reader.activity.failedReads } }

    /// Reasons to doubt the trace, to be shown at its end.
    package var warnings: [String] { trace.warnings }

    /// The next change, or nil at the end of the trace. The first orientation counts as one.
    package mutating func next() throws(TraceError) -> Change? {
        let before = outcome
        while outcome == before {
            switch mode {
            case .turns:
                guard try advanceToNextRead() else { return nil }
                run(0, from: .due)
            case .hinge(let lidOffset, let baseOffset):
                guard let upcoming else { return nil }
                try advance(to: time(of: upcoming))
                readHinge(lidOffset: lidOffset, baseOffset: baseOffset)
            }
        }
        // To the nearest microsecond, since a sum falls just short of the decimal time that it stands for.
        return outcome.map { Change(time: ((origin + now.seconds) * 1e6).rounded() / 1e6, outcome: $0) }
    }

    // MARK: The clock

    private var isBuffered: Bool {
        if case .turns(_, isBuffered: true) = mode { true } else { false }
    }

    private func time(of record: TraceRecord) -> Instant { Instant(seconds: record.sample.time - origin) }

    /// Returns false at the end of the trace.
    private mutating func advanceToNextRead() throws(TraceError) -> Bool {
        let chip = chips[0]
        let nextRow = upcoming.map(time) ?? .never
        // A reader that has settled would make nothing of the same row again, however long the trace is silent.
        let isIdle = row == nil || !isBuffered && !chip.reader.needsRepeats
        let due =
            isIdle
            ? max(chip.deadline, nextRow) : chip.waitsForRow ? min(chip.deadline, nextRow) : chip.deadline
        guard due != .never else { return false }
        try advance(to: due)
        // The last row lasts as long as the one before it did.
        guard upcoming == nil, undrained.isEmpty, let last = row.map(time) else { return true }
        return now <= last || now < last + rowInterval
    }

    private mutating func advance(to due: Instant) throws(TraceError) {
        now = due
        while let record = upcoming, time(of: record) <= now {
            if isBuffered {
                undrained.append(Scan(record.sample.acceleration, stamp: time(of: record).sinceBoot))
            }
            rowInterval = time(of: record) - time(of: row ?? record)
            row = record
            upcoming = try trace.nextRecord()
        }
    }

    // MARK: The readers

    private static func order(
        for role: Role, _ sensitivity: Sensitivity = .balanced, isBuffered: Bool = false
    )
        -> ReadOrder
    {
        var sensor = Sensor(
            .accelerometer, name: "trace", sysPath: "", methods: [isBuffered ? .buffer : .polling],
            because: "")
        sensor.sensitivity = sensitivity
        // A recording may have rows only where the reading changed.
        if isBuffered { sensor.quirks = .reportsOnlyChanges }
        return ReadOrder(serial: 1, role: role, sensor: sensor, previous: nil)
    }

    private mutating func readHinge(lidOffset: Vector, baseOffset: Vector) {
        guard let row else { return }
        if hinge == nil {
            let scale = HingeMounting.scale(
                ofLid: row.sample.acceleration - lidOffset, base: row.base - baseOffset)
            let mountings: [Role: HingeMounting] = [
                .displayAccelerometer: HingeMounting(offset: lidOffset, scale: scale),
                .baseAccelerometer: HingeMounting(offset: baseOffset, scale: scale),
            ]
            hinge = HingeTracker(
                sources: HingeSensors.accelerometers, mountings: mountings, remembering: HingeMemory())
        }
        hinge?.setLid(closed: row.isLidClosed)
        hinge?.expire(at: now)
        followHingesDemand()
        for index in chips.indices where chips[index].deadline <= now + Self.slack { run(index, from: .due) }
        followHingesDemand()
        outcome = hinge.map { .tabletMode($0.isTabletMode) }
    }

    private mutating func followHingesDemand() {
        for index in chips.indices {
            let demand = hinge?.demand(on: chips[index].role) ?? .off
            guard demand != chips[index].reader.order?.samples ?? .off else { continue }
            // Both are read as a base's chip is, which has no readings to set a pace of their own.
            var order = Self.order(for: .baseAccelerometer)
            order.samples = demand
            run(index, from: .order(demand == .off ? nil : order))
        }
    }

    /// Runs a reader until it waits again.
    private mutating func run(_ index: Int, from first: ReaderInput) {
        var input: ReaderInput? = first
        while let current = input {
            let step = chips[index].reader.handle(current, at: now)
            for report in step.reports { take(report, of: chips[index].role) }
            input = perform(step.action, for: index)
        }
    }

    private mutating func perform(_ action: ReaderAction, for index: Int) -> ReaderInput? {
        switch action {
        case .open:
            return .opened(isBuffered ? .queued(hasRawFiles: false) : .polled)
        case .setRate:
            return .rateSet
        case .close:
            return .closed
        case .drain:
            samplesRead += max(undrained.count, 1)
            return .scans(exchange(&undrained, with: []))
        case .poll:
            if index == 0 { samplesRead += 1 }
            return .value((index == 0 ? row?.sample.acceleration : row?.base) ?? .zero)
        case .wait(let until, let orForDevice):
            chips[index].deadline = until
            chips[index].waitsForRow = orForDevice
            return nil
        }
    }

    private mutating func take(_ report: ReaderReport, of role: Role) {
        switch report {
        case .reading(let reading): outcome = reading.posture?.orientation.map(Outcome.orientation) ?? outcome
        case .sample(let sample): hinge?.add(sample, of: role)
        case .health, .vanished: break
        }
    }
}
