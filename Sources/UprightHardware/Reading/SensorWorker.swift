import OrientationCore
import UprightLinux

/// A thread that reads one sensor until it is told to stop.
package final class SensorWorker: Sendable {
    package enum Event: Sendable {
        case reading(Reading)
        /// While streaming: a sample in the panel's axes, and as the chip gave it.
        case sample(Sample, chip: Vector)
        /// Reads fail, and the device is no longer in sysfs.
        case vanished
        /// The device has been let go of.
        case finished
    }

    package let sensor: Sensor
    let health: SensorHealth
    let send: @Sendable (Event) -> Void

    private let bell: EventFD
    private let orders: Locked<(stop: Bool, streamInterval: Double?)> = Locked((false, nil))

    /// Starts the thread.
    ///
    /// - Parameters:
    ///   - previous: What clients were last told. A flat device keeps that orientation.
    ///   - send: Runs on the worker's thread.
    package init(
        reading sensor: Sensor, health: SensorHealth, after previous: Reading?,
        send: @escaping @Sendable (Event) -> Void
    ) throws(Errno) {
        self.sensor = sensor
        self.health = health
        self.send = send
        bell = try EventFD()
        try Thread.detach(name: sensor.kind.rawValue) { [self] in
            run(after: previous)
            send(.finished)
        }
    }

    /// Returns at once. A thread that is stuck in a read finishes when the read does.
    package func stop() {
        orders.withLock { $0.stop = true }
        bell.ring()
    }

    /// Has every sample passed on, this many seconds apart; or, with nil, only readings.
    package func stream(every interval: Double?) {
        guard streamInterval != interval else { return }
        orders.withLock { $0.streamInterval = interval }
        bell.ring()
    }

    var isStopping: Bool { orders.withLock { $0.stop } }
    var streamInterval: Double? { orders.withLock { $0.streamInterval } }

    /// Sleeps until the deadline, the descriptor, or a new order.
    func sleep(until deadline: Double, orReadable descriptor: Int32? = nil) {
        if bell.wait(seconds: deadline - Uptime.now, orReadable: descriptor) == .rung { bell.reset() }
    }

    private func run(after previous: Reading?) {
        let counterInterval = sensor.access == .counter ? CountingSource.interval : nil
        switch sensor.kind {
        case .accelerometer:
            let matrix = sensor.report.mounting?.matrix ?? .identity
            SamplingLoop(
                worker: self,
                interpreter: MotionInterpreter(
                    matrix: matrix, sensitivity: sensor.sensitivity, shown: previous?.posture?.orientation,
                    gravity: health.gravity),
                onSample: { [send] chip, time in
                    send(.sample(Sample(time: time, acceleration: matrix.apply(to: chip)), chip: chip))
                }, open: openMotionSource
            ).run()
        case .light:
            let filter = LightFilter(smoothing: sensor.smoothing, previous: previous?.lightLevel)
            run(LightInterpreter(filter: filter, interval: counterInterval ?? LightInterpreter.interval))
        case .proximity:
            run(ProximityInterpreter(threshold: sensor.threshold ?? .infinity))
        case .compass:
            run(HeadingInterpreter(interval: counterInterval ?? 1 / HeadingInterpreter.rate))
        }
    }

    private func run<Judge: Interpreter<Double>>(_ interpreter: Judge) {
        SamplingLoop(worker: self, interpreter: interpreter) { [self] () throws(ReadFailure) in
            try openScalarSource(rate: Judge.rate)
        }.run()
    }

    private func openMotionSource() throws(ReadFailure) -> any SampleSource<Vector> {
        switch sensor.access {
        case .iio(let layout): try IIOSource<Vector>(iioRun(layout), rate: MotionInterpreter.rate)
        case .inputAxes(let node): try InputSource<Vector>(axesAt: node)
        case .simulatedMotion: SimulatedMotion()
        case .trace(let path): try TracePlayback(path: path)
        case .inputSwitch, .appleSMC, .counter: throw ReadFailure("it has no axes")
        }
    }

    private func openScalarSource(rate: Double) throws(ReadFailure) -> any SampleSource<Double> {
        switch sensor.access {
        case .iio(let layout): try IIOSource<Double>(iioRun(layout), rate: rate)
        case .inputSwitch(let node): try InputSource<Double>(proximitySwitchAt: node)
        case .appleSMC(let path): try AppleSMCSource(path: path)
        case .counter: CountingSource(kind: sensor.kind)
        case .inputAxes, .simulatedMotion, .trace: throw ReadFailure("it is an accelerometer")
        }
    }

    private func iioRun(_ layout: IIOLayout) -> IIORun {
        IIORun(kind: sensor.kind, layout: layout, health: health, bell: bell)
    }
}
