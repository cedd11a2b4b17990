import Glibc
import OrientationCore
import Testing
import UprightFixtures

/// The frozen axes of a chip with so many counts to a g, whose device rocks from side to side and nods.
private func frozenAxes(counts: Double, nod: Double = 0.6, stuck: [Int] = []) -> String? {
    var detector = FreezeDetector()
    for step in 0..<40 {
        let roll = 1.2 * sin(Double(step))
        let lean = nod * sin(0.7 * Double(step))
        var value = Vector(x: sin(roll) * cos(lean), y: -cos(roll) * cos(lean), z: sin(lean))
        for axis in 0..<3 {
            value[axis] = stuck.contains(axis) ? 0 : (value[axis] * counts).rounded() / counts
        }
        detector.add(Sample(time: Double(step), acceleration: value))
    }
    return detector.findings.frozenAxes
}

/// A chip on a desk, read every 0.4 s.
private struct Desk {
    var detector: FreezeDetector = FreezeDetector()
    private var time: Double = 0
    private var random: SeededGenerator = SeededGenerator(seed: 1)

    init(_ detector: FreezeDetector = FreezeDetector()) {
        self.detector = detector
    }

    mutating func read(for seconds: Double, noise: Int) {
        for _ in 0..<Int(seconds / 0.4) {
            var value = Vector(x: 0, y: 0, z: -1000)
            for axis in 0..<3 { value[axis] += Double(Int.random(in: -noise...noise, using: &random)) }
            detector.add(Sample(time: time, acceleration: value * 0.01))
            time += 0.4
        }
    }
}

struct FreezeDetectorTests {
    @Test(arguments: [([], nil), ([0], "x"), ([1], "y"), ([0, 2], "x and z")] as [([Int], String?)])
    func anAxisThatNeverChangesWhileTheDeviceRocksIsFrozen(stuck: [Int], named: String?) {
        #expect(frozenAxes(counts: 1024, stuck: stuck) == named)
    }

    @Test func aCoarseChipsAxisIsFrozenOnlyIfGravityChangesItsSize() {
        #expect(frozenAxes(counts: 21.33, nod: 0) == nil)
        #expect(frozenAxes(counts: 21.33, stuck: [0]) == "x")
    }

    @Test(arguments: [(360.0, false), (400, true)])
    func onlyMoreThanAHingeCanTurnShowsThatTheAxisOfATurnIsFrozen(degrees: Double, isFrozen: Bool) {
        var detector = FreezeDetector()
        for angle in stride(from: 0, through: degrees, by: 10) {
            let value = Vector(x: 0.3, y: 9.8 * sin(angle * .pi / 180), z: 9.8 * cos(angle * .pi / 180))
            detector.add(Sample(time: angle / 100, acceleration: value))
        }
        #expect(detector.findings.frozenAxes == (isFrozen ? "x" : nil))
    }

    @Test(arguments: [(4, false, true), (4, true, false), (0, false, false)])
    func aChipWhoseNoiseStopsIsFrozen(noise: Int, hidesNoise: Bool, isFrozen: Bool) {
        var desk = Desk(FreezeDetector(hidesNoise: hidesNoise))
        desk.read(for: 10, noise: noise)
        #expect(!desk.detector.isSuspect)
        desk.read(for: 2.5, noise: 0)
        #expect(desk.detector.findings.isFrozen == isFrozen)
    }

    @Test func aChipStaysFrozenForANewDetectorUntilItGivesAnotherValue() {
        var first = Desk()
        first.read(for: 10, noise: 4)
        first.read(for: 3, noise: 0)
        var second = Desk(FreezeDetector(knowing: first.detector.findings))
        second.read(for: 0.4, noise: 0)
        #expect(second.detector.isSuspect)
        second.read(for: 2, noise: 4)
        #expect(!second.detector.isSuspect)
    }
}
