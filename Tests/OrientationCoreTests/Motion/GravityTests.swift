import OrientationCore
import Testing

struct GravityTests {
    @Test(arguments: [1, 9.81, 16384])
    func itsSizeIsLearnt(gravity: Double) throws {
        var device = HeldDevice(noise: 0.01)
        device.gravity = gravity
        #expect(device.classifier.gravity == nil)
        device.read(.pose(roll: 0) * 1.6)
        device.hold(.pose(roll: 0), for: 20)
        #expect(abs(try #require(device.classifier.gravity) / gravity - 1) < 0.02)
    }

    @Test(arguments: [0, Double.nan, .infinity, -.infinity, 2_147_483, 1e300])
    func aFailedReadIsIgnoredHoweverLongItLasts(value: Double) {
        var device = HeldDevice()
        device.hold(.pose(roll: 0), for: 2)
        for step in 0..<200 {
            let reading = step < 100 ? Vector(x: value, y: 0, z: 0) : Vector(x: 0, y: value, z: 0)
            let wasUsed = device.read(reading)
            #expect(!wasUsed && device.classifier.isSettled && device.classifier.nextSampleTime > device.time)
            device.time = device.classifier.nextSampleTime
        }
        device.hold(.pose(roll: -90), for: 1)
        #expect(device.orientations == [.normal, .rightUp])
        #expect(device.tilts == [.tiltedUp])
    }

    @Test func aPassingFaultJustAfterTheFirstSampleIsIgnored() {
        var device = HeldDevice()
        device.read(.pose(roll: 0))
        device.hold(.pose(roll: 180) * 2e6, for: 4)
        device.hold(.pose(roll: 0), for: 1)
        #expect(device.orientations == [.normal])
    }

    @Test func aSleepingChipsLastDigitTurnsNothing() {
        var classifier = OrientationClassifier()
        for step in 0..<150 {
            let flicker = step % 2 == 0 ? Vector(x: -1, y: 0, z: 0) : Vector(x: 0, y: 1, z: 0)
            classifier.add(
                Sample(
                    time: Double(step) / 25, acceleration: step < 50 ? Vector(x: 0, y: -1000, z: 0) : flicker)
            )
        }
        #expect(classifier.orientation == .normal)
    }

    /// While it lasts, the offset cannot be told from gravity at a new scale.
    @Test func aSleepingChipsOffsetDoesNoLastingHarm() throws {
        var device = HeldDevice()
        device.hold(.pose(roll: 0), for: 2)
        device.hold(Vector(x: 0.002, y: 0, z: 0), for: 60)
        device.hold(.pose(roll: 0), for: 2)
        #expect(device.classifier.orientation == .normal && device.classifier.tilt == .tiltedUp)
        #expect(abs(try #require(device.classifier.gravity) - device.gravity) < 0.01)
    }

    @Test(
        arguments: [
            Vector(x: 1e-6, y: -2e-6, z: 1e-6), Vector(x: 0, y: -1e-3, z: 0), Vector(x: 0, y: 0, z: 3e-3),
            Vector(x: 0, y: -1e-8, z: 0), Vector(x: 0, y: -1000, z: 0),
        ])
    func gravityIsFollowedAfterWrongFirstReadings(first: Vector) {
        var device = HeldDevice()
        device.hold(first, for: 10)
        device.hold(first.length < 1 ? first + .pose(roll: 90, lean: 0) : .pose(roll: 90), for: 2 - 0.8)
        #expect(device.classifier.orientation == .leftUp)
    }

    @Test(arguments: [1e-6, 0.01, 0.2, 5, 100, 2e6])
    func aGlitchedFirstSampleIsOverturned(factor: Double) throws {
        var device = HeldDevice()
        device.read(.pose(roll: 180) * factor)
        device.report(.pose(roll: 90))
        #expect(device.classifier.orientation == .leftUp)
        #expect(abs(try #require(device.classifier.gravity) - device.gravity) < 0.01)
    }

    @Test(arguments: [1e-6, 1e-3, 0.003, 0.05, 0.3, 0.55, 1.5, 1.9, 3, 17, 400, 16384, 1e5], [0, 0.002])
    func aSteadyReadingOfANewSizeIsFollowedWithinTwoSeconds(factor: Double, noise: Double) {
        var device = HeldDevice(noise: noise)
        device.hold(.pose(roll: 0), for: 20)
        device.gravity *= factor
        // The change came just after the last reading, so the slow pace has used part of the time.
        device.hold(.pose(roll: 90), for: 2 - 0.8)
        #expect(device.orientations == [.normal, .leftUp])
    }

    @Test(arguments: [(0, 5.0), (0, 32), (0, -2000), (1, 0)])
    func oneStuckAxisIsNotANewSize(axis: Int, value: Double) {
        var device = HeldDevice(noise: 0.002)
        var pose = Vector.pose(roll: 20, lean: 0)
        device.hold(pose, for: 2)
        pose[axis] = value
        device.hold(pose, for: 30)
        #expect(device.orientations == [.normal])
    }

    @Test(arguments: [(1e7, SensorOrientation.normal), (100, .leftUp), (1, .leftUp), (1e-5, .leftUp)])
    func theLastClaimsGravityRejectsOnlyNonsense(factor: Double, shown: SensorOrientation) {
        var device = HeldDevice()
        device.classifier = OrientationClassifier(sensitivity: .balanced, orientation: .normal, gravity: 9.81)
        device.hold(.pose(roll: 90) * factor, for: 2)
        #expect(device.classifier.orientation == shown)
    }

    @Test(arguments: [(0.1, 2.0), (10, 2), (2e6, 5), (1000, 2), (1e-6, 2)])
    func aWrongSizeThatWasConfirmedYieldsToOneThatSurvivesATurn(factor: Double, seconds: Double) {
        var device = HeldDevice()
        device.hold(.pose(roll: 180) * factor, for: 10)
        device.hold(.pose(roll: 0), for: seconds)
        device.turn(from: 0, to: 90, in: 0.6)
        #expect(device.classifier.orientation == .leftUp)
    }
}
