import Testing

@testable import UprightModel

/// A light sensor that reports on change, with the daemon's side of its buffer. Time moves by hand.
private final class Bench {
    var level: Double = 100
    var duringRawRead: () -> Void = {}
    private(set) var held: Double?
    private(set) var now: Instant = Instant(seconds: 0)
    private(set) var rawReads: Int = 0

    private let echoes: Bool
    private var queue: [Double] = []
    private var watchdog: BufferWatchdog = BufferWatchdog(quirks: .hidHub)

    init(echoes: Bool) {
        self.echoes = echoes
    }

    func report(_ newLevel: Double) {
        level = newLevel
        queue.append(level)
    }

    /// Returns whether the buffer is still in use.
    func run(for seconds: Double) -> Bool {
        let end = now + Duration(seconds: seconds)
        while now < end {
            drain()
            if now >= watchdog.nextCheck {
                // As QueueReader does: one read to probe, and another if that differs.
                let value = answer() == held ? nil : answer()
                let action = watchdog.handle(
                    value == nil ? .agrees : .changed, reads: value == nil ? 1 : 2, from: now, to: now)
                if case .giveUp = action { return false }
                if action == .useRawValue || held == nil { held = value }
                drain()
            }
            now = now + .milliseconds(125)
        }
        return true
    }

    private func answer() -> Double {
        rawReads += 1
        duringRawRead()
        duringRawRead = {}
        if echoes { queue.append(level) }
        return level
    }

    private func drain() {
        guard let scan = queue.last else { return }
        watchdog.noteScans(queue.count, isChange: scan != held, at: now)
        (held, queue) = (scan, [])
    }
}

/// Each case runs with a hub whose answers to raw reads come through the buffer too, and one whose do not.
@Suite struct BufferWatchdogTests {
    @Test(arguments: [true, false])
    func aStillSensorKeepsItsBufferAndIsRarelyRead(echoes: Bool) {
        let bench = Bench(echoes: echoes)
        #expect(bench.run(for: 600))
        #expect(bench.held == 100)
        #expect(bench.rawReads < 110)
    }

    @Test(arguments: [true, false])
    func aChangeInTheMiddleOfACheckIsNoFault(echoes: Bool) {
        let bench = Bench(echoes: echoes)
        #expect(bench.run(for: 20))
        bench.duringRawRead = { [unowned bench] in bench.report(500) }
        #expect(bench.run(for: 60))
        #expect(bench.held == 500)
    }

    @Test(arguments: [true, false], [0.125, 1, 2])
    func aMissedChangeIsFollowedAndForgiven(echoes: Bool, pause: Double) {
        let bench = Bench(echoes: echoes)
        #expect(bench.run(for: 0.5))
        bench.level = 500
        #expect(bench.run(for: 0.5 + pause))
        #expect(bench.held == 500)
        bench.report(900)
        #expect(bench.run(for: 60))
        #expect(bench.held == 900)
    }

    @Test(arguments: [true, false], [0.5, 2, 8, 13.125, 60])
    func aDeadBufferIsGivenUpWithinTenSeconds(echoes: Bool, stillFor: Double) {
        let bench = Bench(echoes: echoes)
        #expect(bench.run(for: stillFor))
        bench.level = 500
        #expect(!bench.run(for: 10))
        #expect(bench.held == 500)
    }

    @Test(arguments: [true, false], [true, false])
    func aChangeJustAfterAScanEndsOnlyADeadBuffer(echoes: Bool, isDead: Bool) {
        let bench = Bench(echoes: echoes)
        #expect(bench.run(for: 20))
        bench.report(200)
        #expect(bench.run(for: 0.5))
        if isDead {
            bench.level = 500
        } else {
            bench.duringRawRead = { [unowned bench] in bench.report(500) }
        }
        #expect(bench.run(for: 10) != isDead)
        #expect(bench.held == 500)
    }

    @Test func aBlipThatOnlyTheRawFilesShowIsNoFault() {
        let bench = Bench(echoes: false)
        #expect(bench.run(for: 20))
        bench.report(200)
        #expect(bench.run(for: 0.5))
        bench.level = 500
        #expect(bench.run(for: 1))
        bench.level = 200
        #expect(bench.run(for: 60))
        #expect(bench.held == 200)
    }

    @Test(arguments: [true, false])
    func aChangeMissedJustAfterAScanIsForgiven(echoes: Bool) {
        let bench = Bench(echoes: echoes)
        #expect(bench.run(for: 20))
        bench.report(200)
        #expect(bench.run(for: 0.5))
        bench.level = 500
        #expect(bench.run(for: 2))
        bench.report(900)
        #expect(bench.run(for: 60))
    }

    @Test(arguments: [true, false])
    func aSecondMissedChangeEndsTheProbation(echoes: Bool) {
        let bench = Bench(echoes: echoes)
        #expect(bench.run(for: 0.5))
        bench.level = 500
        #expect(bench.run(for: 1))
        bench.level = 900
        #expect(!bench.run(for: 1))
    }
}
