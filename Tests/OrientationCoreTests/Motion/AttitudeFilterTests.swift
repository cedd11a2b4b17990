import Glibc
import OrientationCore
import Testing
import UprightFixtures

/// A chip with a little noise, which the daemon polls at the filter's pace.
private struct Bench {
    private(set) var seen: [AttitudeFilter.Angles] = []
    private var filter: AttitudeFilter = AttitudeFilter()
    private var time: Double = 0
    private var measured: (tick: Double, value: Vector) = (-1, .zero)
    private let rate: Double
    private let noise: Double

    init(rate: Double, noise: Double = 0.04) {
        self.rate = rate
        self.noise = noise
    }

    /// - Parameter acceleration: Gets the seconds since the call.
    mutating func run(for seconds: Double, _ acceleration: (Double) -> Vector) {
        let start = time
        while time < start + seconds {
            let tick = (time * rate).rounded(.down)
            if tick != measured.tick {
                var random = SeededGenerator(seed: UInt64(tick))
                measured = (tick, acceleration(tick / rate - start))
                for axis in 0..<3 {
                    measured.value[axis] += Double.random(in: -noise...noise, using: &random)
                }
            }
            filter.add(Sample(time: time, acceleration: measured.value))
            if let angles = filter.angles, angles != seen.last { seen.append(angles) }
            time += AttitudeFilter.interval
        }
    }
}

private func up(roll: Double, lean: Double) -> Vector {
    let roll = roll * .pi / 180
    let lean = lean * .pi / 180
    return Vector(x: sin(roll) * cos(lean), y: -cos(roll) * cos(lean), z: sin(lean)) * 9.81
}

struct AttitudeFilterTests {
    @Test(arguments: [0.0, 20, 70, 90], [10.0, 25, 50, 100])
    func tapsDoNotShow(lean: Double, rate: Double) {
        var random = SeededGenerator(seed: UInt64(lean + rate))
        var bench = Bench(rate: rate)
        let rest = up(roll: 10, lean: lean)
        bench.run(for: 1) { _ in rest }
        for _ in 0..<300 {
            // Up to half a g in any direction, which rings at 15 to 120 Hz and dies away within 5 to 30 ms.
            var push = Vector.zero
            for axis in 0..<3 { push[axis] = Double.random(in: -3...3, using: &random) }
            let frequency = Double.random(in: 15...120, using: &random)
            let decay = Double.random(in: 0.005...0.03, using: &random)
            bench.run(for: Double.random(in: 0.15...0.5, using: &random)) { time in
                time < 0 ? rest : rest + push * (exp(-time / decay) * cos(2 * .pi * frequency * time))
            }
        }
        #expect(bench.seen.count == 1)
    }

    @Test(arguments: [(3.0, 0.0), (-20, 0), (90, 30), (180, -45), (0, 90)], 0..<6)
    func aStepShowsWithinATenthOfASecond(to end: (roll: Double, lean: Double), phase: Int) throws {
        var bench = Bench(rate: 50)
        bench.run(for: 1 + Double(phase) * AttitudeFilter.interval) { _ in up(roll: 0, lean: 0) }
        bench.run(for: 0.1) { $0 < 0 ? up(roll: 0, lean: 0) : up(roll: end.roll, lean: end.lean) }
        let angles = try #require(bench.seen.last)
        #expect(abs(angles.roll - end.roll) <= 1 && abs(angles.lean - end.lean) <= 1)
    }

    @Test(arguments: 0..<20)
    func aQuietChipThatFlickersIsNotTakenForASlowOne(seed: UInt64) throws {
        var random = SeededGenerator(seed: seed)
        var bench = Bench(rate: 50, noise: 0)
        var value = up(roll: 0, lean: 0)
        bench.run(for: 8) { _ in
            if Double.random(in: 0..<1, using: &random) < 0.12 { value.x = 0.01 - value.x }
            return value
        }
        bench.run(for: 0.1) { $0 < 0 ? value : up(roll: 20, lean: 0) }
        #expect(try #require(bench.seen.last).roll == 20)
    }

    @Test(arguments: [3.0, 30, 200])
    func aSteadyTurnLagsByLessThanATenthOfASecondAndADegree(degreesASecond: Double) throws {
        var bench = Bench(rate: 50)
        bench.run(for: 1) { _ in up(roll: -80, lean: 20) }
        bench.run(for: 160 / degreesASecond) { up(roll: -80 + degreesASecond * max($0, 0), lean: 20) }
        #expect(try #require(bench.seen.last).roll >= 80 - degreesASecond * 0.1 - 1.5)
        #expect(zip(bench.seen, bench.seen.dropFirst()).allSatisfy { $0.roll <= $1.roll })
    }
}
