import UprightLinux

/// The loop of a worker's thread: read, interpret, pass on, sleep. It outlasts every failure.
struct SamplingLoop<Judge: Interpreter> {
    /// Failures in a row after which the source is closed and opened anew.
    private static var patience: Int { 3 }
    /// Seconds between attempts on a failing sensor: a quarter of the time that it has failed for, within these.
    private static var retryDelays: ClosedRange<Double> { 0.2...5 }
    /// Seconds of failure after which the last reading is no longer vouched for.
    private static var longFailure: Double { 10 }

    private let worker: SensorWorker
    private let open: () throws(ReadFailure) -> any SampleSource<Judge.Value>
    private let onSample: (Judge.Value, Double) -> Void
    private var interpreter: Judge
    private var source: (any SampleSource<Judge.Value>)?
    private var lastValue: Judge.Value?
    private var failures: (count: Int, since: Double) = (0, 0)

    /// - Parameter onSample: Gets each good sample while the worker is streaming.
    init(
        worker: SensorWorker, interpreter: Judge,
        onSample: @escaping (Judge.Value, Double) -> Void = { _, _ in },
        open: @escaping () throws(ReadFailure) -> any SampleSource<Judge.Value>
    ) {
        self.worker = worker
        self.interpreter = interpreter
        self.onSample = onSample
        self.open = open
    }

    consuming func run() {
        while !worker.isStopping {
            do {
                let time = try sample()
                failures.count = 0
                rest(after: time)
            } catch {
                backOff(from: error)
            }
        }
        source = nil
    }

    /// Takes one sample, and returns its time unless the device has none yet.
    private mutating func sample() throws(ReadFailure) -> Double? {
        if source == nil { source = try open() }
        guard !worker.isStopping, let value = try source?.read(at: Uptime.now) else { return nil }
        let time = Uptime.now
        if let reading = try interpreter.add(value, at: time) { worker.send(.reading(reading)) }
        if worker.streamInterval != nil { onSample(value, time) }
        worker.health.noteSample(at: time, isChange: value != lastValue, gravity: interpreter.gravity)
        lastValue = value
        return time
    }

    private func rest(after time: Double?) {
        let silence = source?.silence
        var deadline = silence?.until ?? .infinity
        if let time, let interval = worker.streamInterval {
            return worker.sleep(until: time + interval)
        } else if silence == nil || time != nil && !interpreter.isSettled {
            // With a device that reports only changes, the decision comes from this timer.
            deadline = min(deadline, interpreter.nextSampleTime(after: time ?? Uptime.now))
        }
        worker.sleep(until: deadline, orReadable: silence?.descriptor)
    }

    private mutating func backOff(from failure: ReadFailure) {
        guard !worker.isStopping else { return }
        let now = Uptime.now
        failures = (failures.count + 1, failures.count == 0 ? now : failures.since)
        // An unplugged device fails a moment before udev says so, and that is no fault.
        worker.health.noteFailure(
            failure, isNews: failures.count == (failure.errno == .noDevice ? Self.patience : 1))
        if failures.count % Self.patience == 0 {
            source = nil
            let path = worker.sensor.report.sysPath
            if !path.isEmpty, !Files.exists(path) { worker.send(.vanished) }
        }
        if now - failures.since > Self.longFailure, let reading = interpreter.giveUp() {
            worker.send(.reading(reading))
        }
        let delay = min(
            max((now - failures.since) / 4, Self.retryDelays.lowerBound), Self.retryDelays.upperBound)
        worker.sleep(until: now + max(delay, interpreter.nextSampleTime(after: now) - now))
    }
}
