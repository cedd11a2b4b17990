import Glibc
import OrientationCore
import Testing

/// A convertible whose sensors are read whenever the estimator asks.
private struct Convertible {
    /// In degrees. `pitch` turns the base about the hinge from keys up, and `roll` tips the hinge upright.
    struct Pose {
        var hinge: Double
        var pitch: Double = 0
        var roll: Double = 0

        func reading(turnedBy turn: Double) -> Vector {
            let (pitch, roll) = ((pitch + turn) * .pi / 180, roll * .pi / 180)
            return Vector(x: sin(roll), y: -sin(pitch) * cos(roll), z: -cos(pitch) * cos(roll)) * 9.81
        }
    }

    var estimator: HingeEstimator = HingeEstimator()
    var pose: Pose = Pose(hinge: 110)
    /// In m/s², on each axis.
    var noise: Double = 0
    var isBaseFrozen: Bool = false
    /// What the base's chip gives in place of the truth.
    var fault: (() -> Vector)?
    /// Seconds by which the base's reading is older than the lid's.
    var lag: Double = 0
    /// How hard the whole machine is shaken. At 1 the lid's chip is swung at up to 1 g.
    var shaking: Double = 0
    var time: Double = 0
    var reads: Int = 0
    var modes: [Bool] = []

    mutating func hold(for seconds: Double = 3) { move(to: pose, in: seconds) }

    mutating func move(to end: Pose, in seconds: Double = 1.5) {
        let (start, began) = (pose, time)
        func between(at time: Double) -> Pose {
            let share = min(max((time - began) / seconds, 0), 1)
            return Pose(
                hinge: start.hinge + (end.hinge - start.hinge) * share,
                pitch: start.pitch + (end.pitch - start.pitch) * share,
                roll: start.roll + (end.roll - start.roll) * share)
        }
        while time < began + seconds {
            let now = between(at: time)
            let lift = 1 + wave(0.4, hertz: 2.3)
            let swing = Vector(x: wave(5, hertz: 1.9), y: 0, z: wave(10, hertz: 3.1))
            read(
                lid: now.reading(turnedBy: now.hinge) * lift + swing,
                base: between(at: time - lag).reading(turnedBy: 0) * lift)
        }
        self.pose = end
    }

    private func wave(_ size: Double, hertz: Double) -> Double {
        shaking * size * sin(2 * .pi * hertz * time)
    }

    mutating func read(lid: Vector, base: Vector) {
        let jitter = scattered(reads) * noise
        estimator.add(lid: Sample(time: time, acceleration: lid + jitter))
        estimator.add(
            base: Sample(time: time, acceleration: fault?() ?? base + jitter), isFrozen: isBaseFrozen)
        if estimator.isTabletMode != (modes.last ?? false) { modes.append(estimator.isTabletMode) }
        reads += 1
        time += estimator.interval ?? 1
    }

    static func folded() -> Convertible {
        var machine = Convertible()
        machine.hold(for: 5)
        machine.move(to: Pose(hinge: 360, pitch: 200))
        machine.hold()
        return machine
    }
}

/// Evenly spread from -1 to 1 on each axis, and the same at each run.
private func scattered(_ index: Int) -> Vector {
    func value(_ axis: Double) -> Double {
        (sin(Double(index) * 12.9898 + axis * 78.233) * 43758.5).remainder(dividingBy: 2)
    }
    return Vector(x: value(1), y: value(2), z: value(3))
}

/// What a broken chip gives at its nth reading.
private let failures: [String: @Sendable (Int) -> Vector] = [
    "garbage": { scattered($0) * 19.6 },
    "garbage of gravity's size": { scattered($0) * (9.81 / scattered($0).length) },
    "noise alone": { scattered($0) * 0.1 },
    "one count": { _ in Vector(x: 0, y: 0, z: 0.01) },
    "a tenth": { _ in Vector(x: 0, y: 0, z: 1) },
    "saturated": { _ in Vector(x: 0, y: 0, z: 19.6) },
    "huge": { _ in Vector(x: 0, y: 1e150, z: 1e150) },
    "sideways": { _ in Vector(x: 9.81, y: 0, z: 0) },
    "all axes alike": { _ in Vector(x: 5.6, y: 5.6, z: 5.6) },
]

struct HingeEstimatorTests {
    @Test(arguments: failures.keys.sorted(), 0..<20)
    func aBrokenChipEndsTabletModeUntilItRecovers(failure: String, seed: Int) {
        var (machine, count) = (Convertible.folded(), seed * 1000)
        machine.fault = {
            count += 1
            return failures[failure]?(count) ?? .zero
        }
        machine.hold(for: 2.5)
        #expect(machine.modes == [true, false])
        machine.hold(for: 60)
        #expect(machine.modes == [true, false])
        machine.fault = nil
        machine.move(to: .init(hinge: 300, pitch: 180))
        machine.hold(for: 6)
        #expect(machine.modes == [true, false, true])
    }

    @Test(arguments: failures.keys.sorted(), [0.0, 3])
    func aBrokenChipMakesNoTabletOfALaptop(failure: String, soundTime: Double) {
        var (machine, count) = (Convertible(), 0)
        machine.hold(for: soundTime)
        machine.fault = {
            count += 1
            return failures[failure]?(count) ?? .zero
        }
        machine.hold(for: 3600)
        #expect(machine.modes == [])
    }

    @Test(arguments: [(360.0, 200.0), (360, 260), (300, 180), (300, 240)], [0.5, 1, 1.5])
    func aShakenTabletStaysOne(pose: (hinge: Double, pitch: Double), shaking: Double) {
        var machine = Convertible.folded()
        machine.move(to: .init(hinge: pose.hinge, pitch: pose.pitch))
        machine.shaking = shaking
        machine.hold(for: 60)
        machine.shaking = 0
        machine.hold()
        #expect(machine.modes == [true])
        machine.move(to: .init(hinge: 110))
        machine.hold(for: 0.5)
        #expect(machine.modes == [true, false])
    }

    @Test(arguments: [30.0, 110, 180], [0.5, 1, 1.5])
    func aShakenLaptopStaysOne(hinge: Double, shaking: Double) {
        var machine = Convertible(pose: .init(hinge: hinge))
        machine.hold()
        machine.shaking = shaking
        machine.hold(for: 60)
        #expect(machine.modes == [])
    }

    @Test(arguments: failures.keys.sorted(), 0..<5)
    func shakingHidesNoBrokenChip(failure: String, seed: Int) {
        var machine = Convertible.folded()
        var count = seed * 1000
        machine.shaking = 1
        machine.hold(for: 5)
        machine.fault = {
            count += 1
            return failures[failure]?(count) ?? .zero
        }
        machine.hold(for: 2.5)
        #expect(machine.modes == [true, false])
    }

    @Test(arguments: 0..<3, [-19.6, 19.6])
    func carryingHidesNoAxisThatIsStuckAtItsLimit(axis: Int, limit: Double) {
        var machine = Convertible.folded()
        let end = machine.time + 1.5
        while machine.time < end {
            let carried = machine.pose.reading(turnedBy: 0) + scattered(machine.reads) * 2
            var base = carried
            base[axis] = limit
            machine.read(lid: carried, base: base)
        }
        #expect(machine.modes == [true, false])
    }

    /// The turn pulls the chip that is further from its centre outwards for as long as it lasts.
    @Test(arguments: [3.5, 5])
    func aTabletThatIsTurnedLikeAWheelStaysOne(pull: Double) {
        var machine = Convertible.folded()
        let start = machine.time
        while machine.time < start + 2 {
            let turn = 5 * (machine.time - start)
            let gravity = Vector(x: sin(turn), y: cos(turn), z: 0.3) * 9.4
            machine.read(lid: gravity + Vector(x: pull, y: 0, z: 0), base: gravity)
        }
        #expect(machine.modes == [true])
    }

    @Test(arguments: [-400.0, -300, 300, 400])
    func swingingATabletWithALateChipIsNoUnfolding(degreesASecond: Double) {
        var machine = Convertible.folded()
        machine.lag = 0.12
        machine.move(to: .init(hinge: 360, pitch: 200 + degreesASecond), in: 1)
        machine.hold()
        #expect(machine.modes == [true])
    }

    @Test(arguments: [0.5, 1, 1.5])
    func shakingHidesNoUnfolding(shaking: Double) {
        var machine = Convertible.folded()
        machine.shaking = shaking
        machine.hold(for: 5)
        machine.move(to: .init(hinge: 110))
        machine.hold(for: 1)
        #expect(machine.modes == [true, false])
    }

    @Test(arguments: 0..<20)
    func twoChipsThatBothGiveGarbageAreNotShaken(seed: Int) {
        var machine = Convertible.folded()
        let end = machine.time + 2
        while machine.time < end {
            let index = seed * 1000 + 2 * machine.reads
            machine.read(lid: scattered(index) * 19.6, base: scattered(index + 1) * 19.6)
        }
        #expect(machine.modes == [true, false])
    }

    @Test func aDeadChipsOffsetDoesNotPassForGravity() {
        let mounting = HingeMounting(offset: Vector(x: 0, y: 0, z: -6))
        #expect(mounting.apply(to: Vector(x: 0, y: 0, z: 0.01)) == .zero)
        #expect(mounting.apply(to: Vector(x: 0, y: 0, z: 4)).z == 10)
    }

    @Test func aFrozenChipEndsTabletMode() {
        var machine = Convertible.folded()
        machine.isBaseFrozen = true
        machine.hold(for: 2.5)
        #expect(machine.modes == [true, false])
    }

    @Test func aHalfThatStaysTheSameWhileTheOtherSwingsEndsTabletMode() {
        var machine = Convertible.folded()
        machine.fault = { [pose = machine.pose] in pose.reading(turnedBy: 0) }
        machine.move(to: .init(hinge: 110))
        machine.hold()
        #expect(machine.modes.last == false)
        machine.estimator = HingeEstimator(remembering: machine.estimator.memory)
        machine.hold(for: 60)
        #expect(machine.modes.last == false)
    }

    @Test func aStrokeThatOnlyTheLidCaughtDoesNotMakeAQuietBaseStuck() {
        var machine = Convertible.folded()
        let rest = Convertible.Pose(hinge: 360, pitch: 205).reading(turnedBy: 0)
        machine.read(lid: rest + Vector(x: 12, y: 0, z: 0), base: rest)
        for index in 0..<30 { machine.read(lid: rest + scattered(index) * 0.05, base: rest) }
        #expect(machine.modes == [true])
    }

    @Test func closingTheLidLastsUntilTheSensorsShowATypingPose() {
        var machine = Convertible.folded()
        machine.fault = { Convertible.Pose(hinge: 0, pitch: 180).reading(turnedBy: 0) }
        machine.move(to: .init(hinge: 110))
        machine.move(to: .init(hinge: 0))
        machine.hold(for: 1)
        machine.estimator.setLid(closed: true)
        machine.estimator = HingeEstimator(remembering: machine.estimator.memory)
        machine.modes = []
        machine.move(to: .init(hinge: 110))
        machine.hold(for: 60)
        #expect(machine.modes == [])
        machine.fault = nil
        machine.hold()
        machine.move(to: .init(hinge: 300, pitch: 180))
        machine.hold()
        #expect(machine.modes == [true])
    }

    @Test(arguments: [(500.0, 90.0, true), (500, 0, false), (-1, 90, false), (65535, 90, false)])
    func aHingeSensorMayBeUnreliableOnlyWhileVertical(angle: Double, roll: Double, isTablet: Bool) {
        var estimator = HingeEstimator()
        let lid = Convertible.Pose(hinge: 0, roll: roll).reading(turnedBy: 0)
        for step in 0..<50 {
            estimator.add(lid: Sample(time: Double(step) / 10, acceleration: lid))
            estimator.add(angle: step < 30 ? 300 : angle, at: Double(step) / 10)
        }
        #expect(estimator.isTabletMode == isTablet)
    }

    @Test(arguments: [(45.0, false), (110, false), (185, false), (215, true), (300, true), (360, true)])
    func theAngleDecidesTheMode(angle: Double, isTablet: Bool) throws {
        var machine = Convertible()
        machine.hold()
        machine.move(to: .init(hinge: angle, pitch: 30))
        machine.hold()
        #expect(machine.modes == (isTablet ? [true] : []))
        #expect(abs(try #require(machine.estimator.angle) - angle) < 0.01)
    }

    @Test(arguments: [(1.0, 1.0), (0.102, 0.102), (1670, 1), (1, 1e-6)])
    func aTracesUnitIsWhatBothSensorsShow(lid: Double, base: Double) {
        let up = Vector(x: 0, y: 0, z: 9.80665)
        #expect(
            abs(HingeMounting.scale(ofLid: up * lid, base: up * base) - (lid == base ? 1 / lid : 1)) < 1e-9)
    }

    @Test func aVerticalHingeKeepsTheModeAndHasNoAngle() {
        var machine = Convertible.folded()
        machine.move(to: .init(hinge: 360, pitch: 200, roll: 90))
        machine.hold(for: 60)
        #expect(machine.modes == [true])
        #expect(machine.estimator.angle == nil)
    }

    @Test(arguments: [0.3, 1, 5])
    func closedWithADeadLidSwitchIsNoTabletEvenUpsideDown(seconds: Double) {
        var machine = Convertible()
        machine.hold()
        machine.move(to: .init(hinge: 0), in: seconds)
        machine.hold()
        machine.move(to: .init(hinge: 0, pitch: 180))
        machine.hold(for: 60)
        #expect(machine.modes == [])
    }

    @Test func aSlammedLidThatOnceReadsAsATentIsClosed() {
        var machine = Convertible(pose: .init(hinge: 135))
        machine.hold()
        machine.read(lid: Vector(x: 0, y: 10.8, z: -1.7), base: Vector(x: 0, y: 0, z: -9.81))
        machine.pose.hinge = 0
        machine.hold()
        #expect(machine.modes == [])
    }

    @Test(arguments: [(200.0, true), (0, false)])
    func aStartInTheSeamIsATabletOnlyIfTheScreenFacesUp(pitch: Double, isTablet: Bool) {
        var machine = Convertible(pose: .init(hinge: 360, pitch: pitch))
        machine.hold()
        #expect(machine.estimator.isTabletMode == isTablet)
        #expect(machine.estimator.angle?.rounded() == (isTablet ? 360 : 0))
    }

    @Test(arguments: [100.0, 200, 400])
    func swingingAFlatMachineWithALateChipIsNoFold(degreesASecond: Double) {
        var machine = Convertible(pose: .init(hinge: 182), lag: 0.1)
        machine.hold()
        machine.move(to: .init(hinge: 182, pitch: 360), in: 360 / degreesASecond)
        #expect(machine.modes == [])
    }

    @Test func closingEndsTabletModeAndTheReading() {
        var machine = Convertible.folded()
        machine.estimator.setLid(closed: true)
        #expect(!machine.estimator.isTabletMode && machine.estimator.interval == nil)
        machine.estimator.setLid(closed: false)
        machine.hold()
        #expect(!machine.estimator.isTabletMode)
    }

    @Test(arguments: [Vector.zero, Vector(x: .nan, y: 0, z: 1), Vector(x: .infinity, y: 0, z: 1)])
    func aChipThatFailsEndsTabletMode(reading: Vector) {
        var machine = Convertible.folded()
        for _ in 0..<4 { machine.read(lid: machine.pose.reading(turnedBy: 0), base: reading) }
        machine.estimator.expire(at: machine.time)
        #expect(!machine.estimator.isTabletMode && machine.estimator.angle == nil)
    }

    @Test func aDeskIsReadLessThanThreeTimesASecond() {
        var machine = Convertible()
        machine.hold(for: 100)
        #expect((240...260).contains(machine.reads))
    }

    @Test(arguments: [
        ([110.0, 300], true), ([110, 360], true), ([360], true), ([300, 500], false), ([110, 500], false),
        ([300, 110], false), ([300, 0], false), ([110, 10, 360], false), ([110, 185], false),
        ([110, .nan], false),
    ])
    func aHingeSensorServesInstead(angles: [Double], isTablet: Bool) {
        var estimator = HingeEstimator()
        for (step, angle) in angles.flatMap({ repeatElement($0, count: 30) }).enumerated() {
            estimator.add(angle: angle, at: Double(step) / 10)
        }
        #expect(estimator.isTabletMode == isTablet)
        #expect(estimator.angle == angles.last.flatMap { $0 <= 360 ? $0 : nil })
    }

    @Test func aChromebookThatIsFoldedRightBackStaysATablet() {
        var estimator = HingeEstimator()
        for (step, angle) in ([300.0, 320, 345] + Array(repeating: 500.0, count: 100)).enumerated() {
            estimator.add(angle: angle, at: Double(step) * 0.4)
        }
        #expect(estimator.isTabletMode && estimator.angle == 360)
    }
}

@Test func doubtInAStillHalfIsRemembered() {
    var machine = Convertible()
    machine.pose = Convertible.Pose(hinge: 170)
    machine.hold()
    let base = machine.pose.reading(turnedBy: 0)
    machine.fault = { base }
    machine.move(to: Convertible.Pose(hinge: 170, pitch: 40))
    machine.hold()
    machine.estimator = HingeEstimator(remembering: machine.estimator.memory)
    machine.hold()
    #expect(machine.modes.isEmpty)
}
