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
    var scales: (lid: Double, base: Double) = (1, 1)
    /// Seconds by which the base's reading is older than the lid's.
    var lag: Double = 0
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
            read(lid: now.reading(turnedBy: now.hinge), base: between(at: time - lag).reading(turnedBy: 0))
        }
        self.pose = end
    }

    mutating func read(lid: Vector, base: Vector) {
        estimator.add(lid: Sample(time: time, acceleration: lid * scales.lid))
        estimator.add(base: Sample(time: time, acceleration: base * scales.base))
        if estimator.isTabletMode != (modes.last ?? false) { modes.append(estimator.isTabletMode) }
        reads += 1
        time += estimator.interval ?? 1
    }

    static func folded() -> Convertible {
        var machine = Convertible()
        machine.hold()
        machine.move(to: Pose(hinge: 360, pitch: 200))
        machine.hold()
        return machine
    }
}

struct HingeEstimatorTests {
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
    func aFoldAndAnUnfoldAreFollowedInAnyUnit(lid: Double, base: Double) {
        var machine = Convertible(scales: (lid, base))
        machine.hold()
        machine.move(to: .init(hinge: 360, pitch: 180))
        machine.move(to: .init(hinge: 110))
        #expect(machine.modes == [true, false])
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
        ([110.0, 300], true), ([110, 360], true), ([360], true), ([300, 500], true), ([110, 500], false),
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
}
