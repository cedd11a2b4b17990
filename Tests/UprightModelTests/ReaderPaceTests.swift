import Glibc
import OrientationCore
import Testing

@testable import UprightModel

/// An accelerometer on I2C, and the shell of its reader, on a virtual clock.
private struct Bench {
    /// Seconds for a read of the raw files, at a rate in hertz.
    var readTime: (_ rate: Double) -> Double = { _ in 0.001 }
    /// What the raw files give in place of the truth.
    var rawAnswer: ReaderInput?
    var answersWhileBuffering: Bool = false

    private(set) var method: SensorReport.Method?
    /// Every rate that was set, apart from the usual one at each opening.
    private(set) var ratesSet: [Double] = []
    private(set) var rate: Double = 0
    private(set) var isSlowed: Bool = false
    private(set) var reads: Int = 0
    private(set) var openings: [SensorReport.Method] = []
    private(set) var samples: [SensorSample] = []
    private(set) var orientation: SensorOrientation?

    private var reader: SensorReader = SensorReader()
    private var order: ReadOrder
    private var time: Double = 100
    private var deadline: Instant = .never
    private var waitsForScan: Bool = false
    private var nextScan: Double = 0
    private var turnStart: Double = .infinity
    /// The rolls between which the last turn went, in quarters.
    private var quarters: (from: Int, to: Int) = (0, 0)

    init(_ methods: [SensorReport.Method], quirks: Quirks = [], sensitivity: Sensitivity = .balanced) {
        var sensor = Sensor(.accelerometer, name: "chip", sysPath: "", methods: methods, because: "")
        sensor.quirks = quirks
        sensor.sensitivity = sensitivity
        order = ReadOrder(serial: 1, role: .displayAccelerometer, sensor: sensor, previous: nil)
    }

    mutating func claim(samples: Demand = .off) {
        order.samples = samples
        handle(.order(order))
    }

    mutating func release() { handle(.order(nil)) }

    mutating func wait(_ seconds: Double) {
        let end = time + seconds
        while case let due = min(deadline.seconds, waitsForScan ? nextScan : .infinity), due < end {
            time = max(time, due)
            handle(.due)
        }
        time = max(time, end)
    }

    /// Makes a quarter turn of 0.6 s, and returns the seconds from its middle until it is shown.
    mutating func turn(after pause: Double = 0) -> Double {
        turnStart = time + pause
        quarters = (quarters.to, quarters.to + 1)
        while orientation != SensorOrientation(quarterTurns: quarters.to), time < turnStart + 10 {
            wait(0.01)
        }
        return time - turnStart - 0.3
    }

    private func value(at time: Double) -> Vector {
        let done = (1 - cos(min(max((time - turnStart) / 0.6, 0), 1) * .pi)) / 2
        let roll = (Double(quarters.from) + done) * .pi / 2
        let noise = Vector(x: sin(time * 911), y: sin(time * 577), z: sin(time * 313)) * 0.03
        return Vector(x: sin(roll), y: -cos(roll), z: 0) * 9.8 + noise
    }

    private mutating func handle(_ first: ReaderInput) {
        var input: ReaderInput? = first
        while let current = input {
            let step = reader.handle(current, at: Instant(seconds: time))
            for report in step.reports {
                if case .sample(let sample) = report { samples.append(sample) }
                if case .reading(let reading) = report { orientation = reading.posture?.orientation }
            }
            input = perform(step.action)
        }
    }

    private mutating func perform(_ action: ReaderAction) -> ReaderInput? {
        switch action {
        case .open(let new):
            method = new
            openings.append(new)
            rate = order.sensor.neededRate
            nextScan = time + 1 / rate
            return .opened(new == .buffer ? .queued(hasRawFiles: true) : .polled)
        case .setRate(let hertz, let slows):
            isSlowed = slows
            rate = hertz
            ratesSet.append(hertz)
            return .rateSet
        case .close:
            method = nil
            return .closed
        case .drain:
            let times = Array(stride(from: nextScan, through: time, by: 1 / rate))
            nextScan += Double(times.count) / rate
            return .scans(times.map { Scan(value(at: $0), stamp: Duration(seconds: $0)) })
        case .poll:
            guard method == .polling || answersWhileBuffering else {
                return .failure(ReadFailure("busy", cause: .busy))
            }
            var read = Vector.zero
            for axis in [2, 1, 0] {
                time += readTime(rate) / 3
                read[axis] = value(at: time)[axis]
            }
            reads += 1
            return rawAnswer ?? .value(read)
        case .wait(let until, let orForDevice):
            deadline = until
            waitsForScan = orForDevice
            return nil
        }
    }
}

struct ChipRateTests {
    @Test(
        arguments: [
            // A quick read, one that sleeps for ten periods, and one that is slow at any rate.
            (0.001, 0.0, []), (0.001, 10, [400]), (0.5, 0, [400, 25]),
        ] as [(Double, Double, [Double])])
    func aHighRateIsKeptOnlyIfItShortensReads(seconds: Double, periods: Double, rates: [Double]) {
        var bench = Bench([.polling])
        bench.readTime = { seconds + periods / $0 }
        bench.claim()
        bench.wait(60)
        #expect(bench.ratesSet == rates)
    }

    @Test(arguments: [(0.0, 0.8), (10, 1.1)])
    func aChipThatIsSwitchedOnForEachReadRestsForLonger(periods: Double, interval: Double) {
        var bench = Bench([.polling])
        bench.readTime = { 0.001 + periods / $0 }
        bench.claim()
        bench.wait(20)
        let before = bench.reads
        bench.wait(100 * interval)
        #expect((99...101).contains(bench.reads - before))
    }

    @Test func aHubIsNotTriedAtAHighRate() {
        var bench = Bench([.polling], quirks: .hidHub)
        bench.readTime = { _ in 0.2 }
        bench.claim()
        bench.wait(60)
        #expect(bench.ratesSet == [])
    }

    @Test func aBusyMomentDoesNotKeepAQuickChipAtTheHighRate() {
        var bench = Bench([.polling])
        bench.readTime = { _ in 0.05 }
        bench.claim()
        while bench.reads < 3 { bench.wait(0.01) }
        bench.readTime = { _ in 0.001 }
        bench.wait(60)
        #expect(bench.ratesSet == [400, 25])
    }

    @Test func aChipThatWakesSlowlyKeepsItsRate() {
        var bench = Bench([.polling])
        bench.readTime = { _ in 0.3 }
        bench.claim()
        bench.readTime = { _ in 0.001 }
        bench.wait(60)
        #expect(bench.ratesSet == [])
    }

    @Test func theNextClaimStartsAtTheRateThatPaid() {
        var bench = Bench([.polling])
        bench.readTime = { 10 / $0 }
        bench.claim()
        bench.wait(10)
        bench.release()
        bench.claim()
        #expect(bench.rate == 400)
        bench.wait(2)
        #expect(bench.turn() < 0.4)
    }

    @Test(arguments: [[.polling], [.buffer, .polling]] as [[SensorReport.Method]], [(0.001, 0.0), (0, 10)])
    func thirtySamplesASecondAreGivenAtRest(methods: [SensorReport.Method], cost: (Double, Double)) {
        var bench = Bench(methods)
        bench.readTime = { cost.0 + cost.1 / $0 }
        bench.claim()
        bench.wait(30)
        let usualRate = bench.rate
        bench.claim(samples: .samples(every: .seconds(1) / 30))
        bench.wait(10)
        #expect(bench.rate >= 30)
        #expect((299...302).contains(bench.samples.count))
        bench.claim()
        bench.wait(2)
        #expect(bench.rate == usualRate)
    }
}

struct SlowReadTests {
    /// A chip that is only polled, and whose reads have been timed.
    private func timedChip(readTime: Double, sensitivity: Sensitivity = .balanced) -> Bench {
        var bench = Bench([.polling], sensitivity: sensitivity)
        bench.readTime = { _ in readTime }
        bench.claim()
        bench.wait(30)
        return bench
    }

    /// Whether the screen has turned after so many reads of a value, in multiples of gravity.
    private func turns(_ bench: inout Bench, by value: Vector, reads: Int) -> Bool {
        let (before, end) = (bench.orientation, bench.reads + reads)
        bench.rawAnswer = .value(value * 9.8)
        while bench.reads < end { bench.wait(0.01) }
        return bench.orientation != before
    }

    @Test(arguments: [
        // Both axes changed, to left-up and to right-up.
        (Vector(x: 1, y: 0, z: 0), true), (Vector(x: -1, y: 0, z: 0), true),
        // One stray axis, or a read that mixes two poses.
        (Vector(x: 0, y: 1, z: 0), false), (Vector(x: 1.9, y: -1, z: 0), false),
        (Vector(x: 0.6, y: 0, z: 0), false), (Vector(x: 1.4, y: 0, z: 0), false),
    ])
    func oneReadTurnsTheScreenOnlyIfTwoAxesAgree(value: Vector, isTurn: Bool) {
        var bench = timedChip(readTime: 0.5)
        #expect(turns(&bench, by: value, reads: 1) == isTurn)
    }

    @Test func aHalfTurnTakesASecondMeasurement() {
        var bench = timedChip(readTime: 0.5)
        #expect(!turns(&bench, by: Vector(x: 0, y: 1, z: 0), reads: 2))
        #expect(turns(&bench, by: Vector(x: 0.01, y: 1, z: 0), reads: 1))
    }

    @Test func oneStrayAxisJustAfterATurnTurnsNothing() {
        var bench = timedChip(readTime: 0.5)
        #expect(turns(&bench, by: Vector(x: 1, y: 0, z: 0), reads: 1))
        #expect(!turns(&bench, by: Vector(x: -1, y: 0, z: 0), reads: 1))
    }

    @Test func theSteadySensitivityWaitsForASecondRead() {
        var bench = timedChip(readTime: 0.5, sensitivity: .steady)
        #expect(!turns(&bench, by: Vector(x: 1, y: 0, z: 0), reads: 1))
    }

    @Test func aStillHingeLeavesAPauseBetweenReads() {
        var bench = timedChip(readTime: 0.5)
        bench.claim(samples: .samples(every: .milliseconds(400)))
        let before = bench.reads
        bench.wait(60)
        #expect((99...102).contains(bench.reads - before))
    }

    @Test(arguments: [0.001, 0.1, 0.25])
    func oneQuickerReadTurnsNothing(readTime: Double) {
        var bench = timedChip(readTime: readTime)
        #expect(!turns(&bench, by: Vector(x: 1, y: 0, z: 0), reads: 1))
    }

    @Test(arguments: [0.001, 0.07, 0.25])
    func aReadThatDidNotWaitIsOneMeasurement(readTime: Double) {
        var bench = timedChip(readTime: 0.5)
        bench.readTime = { _ in readTime }
        #expect(!turns(&bench, by: Vector(x: 1, y: 0, z: 0), reads: 1))
    }

    @Test func aTurnIsShownAfterAboutOneRead() {
        var bench = timedChip(readTime: 0.5)
        let delays = (0..<40).map { index in
            bench.wait(2)
            return bench.turn(after: 0.5 * Double(index) / 40)
        }
        #expect(delays.reduce(0, +) / 40 < 0.6)
    }
}

struct StreamRestTests {
    /// A chip that has streamed, and has then lain still.
    private func restingChip(readTime: Double = 0.001) -> Bench {
        var bench = Bench([.buffer, .polling])
        bench.readTime = { _ in readTime }
        bench.claim()
        bench.wait(30)
        return bench
    }

    @Test func aChipIsPolledFromItsFirstRestOn() {
        var bench = restingChip()
        #expect(bench.turn() < 0.7)
        bench.wait(30)
        #expect(bench.openings == [.buffer, .polling])
    }

    @Test func aChipThatGaveUpItsBufferIsReadALittleMoreOften() {
        var bench = restingChip()
        let before = bench.reads
        bench.wait(75)
        #expect((99...101).contains(bench.reads - before))
    }

    @Test func aChipWithSlowReadsIsSlowedAndGoesOnStreaming() {
        var bench = restingChip(readTime: 0.5)
        #expect(bench.isSlowed && bench.rate == 25)
        #expect(bench.turn() < 0.7)
        bench.wait(30)
        #expect(bench.openings == [.buffer, .polling, .buffer])
    }

    @Test func aSlowedChipSpeedsUpWhileManySamplesAreWanted() {
        var bench = restingChip(readTime: 0.5)
        bench.claim(samples: .samples(every: .seconds(1) / 30))
        bench.wait(30)
        #expect(bench.openings == [.buffer, .polling, .buffer])
        #expect(bench.rate == 30)
    }

    @Test func aStillHingeDoesNotKeepAChipStreaming() {
        var bench = Bench([.buffer, .polling])
        bench.claim(samples: .samples(every: .milliseconds(400)))
        bench.wait(30)
        #expect(bench.method == .polling)
    }

    @Test(arguments: [
        ReaderInput.value(Vector(x: 0, y: -9.8, z: 0)), .value(.zero), .failure(ReadFailure("I/O error")),
    ])
    func rawFilesThatAreStaleOrFailGiveWayToTheBuffer(answer: ReaderInput) {
        var bench = restingChip()
        bench.rawAnswer = answer
        bench.wait(120)
        #expect(bench.openings == [.buffer, .polling, .buffer])
        #expect(bench.turn() < 0.9)
    }

    @Test func aNoisyChipNeedsNoTurnBeforeItIsPolled() {
        var bench = Bench([.buffer, .polling])
        bench.answersWhileBuffering = true
        bench.claim()
        bench.wait(20)
        #expect(bench.openings == [.buffer, .polling])
    }

    @Test func aHubKeepsItsBuffer() {
        var bench = Bench([.buffer, .polling], quirks: .hidHub)
        bench.claim()
        bench.wait(60)
        #expect(bench.openings == [.buffer])
    }
}
