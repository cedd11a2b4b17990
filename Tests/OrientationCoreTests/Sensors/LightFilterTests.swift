import OrientationCore
import Testing
import UprightFixtures

/// What is reported for each of these samples, taken twice a second.
private func reports(_ samples: [Double], _ smoothing: LightSmoothing = .normal) -> [Double?] {
    var filter = LightFilter(smoothing: smoothing)
    return samples.enumerated().map { filter.add($1, at: Double($0) / 2) }
}

private func steady(_ level: Double, _ count: Int) -> [Double] {
    Array(repeating: level, count: count)
}

@Test func aJitteringRoomIsReportedOnce() {
    var generator = SeededGenerator(seed: 1)
    let samples = (0..<1000).map { _ in Double.random(in: 96...104, using: &generator) }
    #expect(reports(samples).compactMap { $0 } == [samples[0]])
}

@Test(arguments: [[5000.0], [0], [5000, 5000], [5000, 0, 5000, 0]])
func aSpikeIsNotReported(spike: [Double]) {
    #expect(reports(steady(100, 4) + spike + steady(100, 4)).compactMap { $0 } == [100])
}

@Test(arguments: [700.0, 20, 0])
func aStepIsReportedAtItsValueRepeatedAndThenLeft(level: Double) {
    let expected: [Double?] = [100, nil, nil] + steady(level, 13) + Array(repeating: nil, count: 15)
    #expect(reports([100] + steady(level, 30)) == expected)
}

@Test func aSlowChangeEndsAtItsTrueValue() {
    let dusk = stride(from: 400.0, through: 200, by: -10)
    #expect(reports(dusk + steady(200, 30)).compactMap { $0 }.last == 200)
}

@Test func withoutSmoothingEveryChangeIsReported() {
    #expect(reports([0, 1, 2, 2.01], .off) == [0, 1, 2, 2.01])
}

@Test func theFilterAsksForSamplesUntilItHasFinished() {
    var filter = LightFilter(smoothing: .normal)
    let settled = ([100] + steady(700, 15)).enumerated().map { index, sample in
        _ = filter.add(sample, at: Double(index) / 2)
        return filter.isSettled
    }
    #expect(settled == [true] + Array(repeating: false, count: 14) + [true])
}

@Test(arguments: [(100.0, 13), (1000, 1)])
func aStepThatCameDuringASleepIsRepeatedToo(previous: Double, count: Int) {
    var filter = LightFilter(smoothing: .normal, previous: previous)
    #expect((0..<30).compactMap { filter.add(1000, at: Double($0) / 2) } == steady(1000, count))
}

/// A sensor that gives another value within a share of the level at every so many samples.
private func jumping(around level: Double, by share: Double, every hold: Int, count: Int, seed: UInt64)
    -> [Double]
{
    var generator = SeededGenerator(seed: seed)
    return (0..<count / hold).flatMap { _ in
        steady(level * Double.random(in: 1 - share...1 + share, using: &generator), hold)
    }
}

private func changes(in reports: some Sequence<Double?>) -> Int {
    let levels = reports.compactMap { $0 }
    return zip(levels, levels.dropFirst()).count { $0 != $1 }
}

@Test(arguments: [0.15, 0.2, 0.3], [1, 2])
func aSensorThatJumpsAboutDoesNotMakeTheLevelHunt(share: Double, hold: Int) {
    for seed: UInt64 in 1...40 {
        let all = reports(jumping(around: 100, by: share, every: hold, count: 600, seed: seed))
        #expect(changes(in: all.prefix(70)) <= 5, "seed \(seed)")
        #expect(changes(in: all.dropFirst(70)) <= 3, "seed \(seed)")
    }
}

@Test(arguments: [500.0, 250, 40])
func aNoisySensorsStepIsFollowedAtItsThirdSample(level: Double) throws {
    for seed: UInt64 in 1...40 {
        let before = jumping(around: 100, by: 0.2, every: 2, count: 70, seed: seed)
        let after = jumping(around: level, by: 0.2, every: 1, count: 3, seed: seed)
        let last = reports(before + after).last.flatMap(\.self)
        let reported = try #require(last)
        #expect(abs(reported / level - 1) <= 0.2)
    }
}

@Test func noiseIsForgottenOnceTheSensorIsQuiet() {
    let samples =
        jumping(around: 100, by: 0.2, every: 1, count: 60, seed: 1) + steady(100, 130) + steady(130, 3)
    #expect(reports(samples).last == 130)
}
