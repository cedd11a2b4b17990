import Glibc
import OrientationCore
import Testing

struct TurnTests {
    @Test(arguments: SensorOrientation.allCases, [-45.0, 0, 60])
    func theFirstSampleIsAnsweredAtOnce(orientation: SensorOrientation, lean: Double) {
        var classifier = OrientationClassifier(orientation: .leftUp)
        let pose = Vector.pose(roll: 90 * Double(orientation.quarterTurns) + 20, lean: lean)
        classifier.add(Sample(time: 7, acceleration: pose))
        #expect(classifier.orientation == orientation)
        #expect(classifier.isSettled)
    }

    @Test(arguments: [
        (Vector.pose(roll: 0, lean: 88), SensorOrientation?.none, SensorOrientation?.none),
        (.pose(roll: 0, lean: 88), .leftUp, .leftUp), (.pose(roll: 0, lean: -88), .rightUp, .rightUp),
        (.pose(roll: 40), .leftUp, .leftUp), (.pose(roll: 40), nil, .normal),
    ])
    func anUnclearStartKeepsWhatWasShown(pose: Vector, before: SensorOrientation?, after: SensorOrientation?)
    {
        var device = HeldDevice()
        device.classifier = OrientationClassifier(orientation: before)
        device.hold(pose, for: 5)
        #expect(device.classifier.orientation == after)
    }

    @Test(arguments: [nil, 1, 2, 5, 12.5, 50, 200] as [Double?], Sensitivity.allCases)
    func everyRateFollowsAFullCircle(rate: Double?, sensitivity: Sensitivity) {
        var device = HeldDevice(sensitivity: sensitivity, rate: rate, noise: 0.012)
        device.hold(.pose(roll: 0), for: 2)
        for start in [0.0, 90, 180, 270] { device.turn(from: start, to: start + 90, in: 0.6) }
        #expect(device.orientations == [.normal, .leftUp, .bottomUp, .rightUp, .normal])
    }

    @Test(arguments: [nil, 25, 200] as [Double?], [0.4, 0.7, 1])
    func aHalfTurnSkipsTheOrientationOnTheWay(rate: Double?, seconds: Double) {
        var device = HeldDevice(rate: rate, noise: 0.012)
        device.hold(.pose(roll: 0), for: 2)
        device.turn(from: 0, to: 180, in: seconds)
        #expect(device.orientations == [.normal, .bottomUp])
    }

    @Test(arguments: [nil, 25] as [Double?], [1.5, 2])
    func aSlowHalfTurnIsLeftToFinish(rate: Double?, seconds: Double) {
        var device = HeldDevice(rate: rate, noise: 0.012)
        device.hold(.pose(roll: 0), for: 2)
        device.turn(from: 0, to: 180, in: seconds)
        #expect(device.orientations == [.normal, .bottomUp])
    }

    @Test(arguments: [nil, 25] as [Double?], [0.6, 1, 1.5])
    func aFlipOntoItsFaceTurnsNothing(rate: Double?, seconds: Double) {
        var device = HeldDevice(rate: rate, noise: 0.012)
        device.hold(.pose(roll: 0), for: 2)
        for side in [1.0, -1] {
            device.hold(.pose(roll: 0, lean: 90 * side), for: 3)
            device.move(for: seconds) { .pose(roll: 90, lean: 90 * side * cos(.pi * $0 / seconds)) }
        }
        #expect(device.orientations == [.normal])
    }

    @Test func tippingPastTheDiagonalAndBackTurnsNothing() {
        var device = HeldDevice(noise: 0.005)
        device.hold(.pose(roll: 0), for: 2)
        device.move(for: 12) { .pose(roll: 34 - 34 * cos(2 * .pi * $0 / 1.1)) }
        #expect(device.orientations == [.normal])
    }

    @Test(arguments: [nil, 25] as [Double?])
    func aWrongOrientationIsPutRightDuringARun(rate: Double?) {
        var device = HeldDevice(rate: rate, noise: 0.05)
        device.hold(.pose(roll: 90), for: 2)
        // Every step has a moment of free fall, which restarts the ordinary wait.
        device.move(for: 15) { .pose(roll: 0, lean: 10) * (1 + 0.95 * sin(17 * $0)) }
        #expect(device.orientations == [.leftUp, .normal])
    }

    /// The pushes are up and down, and sideways, in multiples of gravity.
    @Test(arguments: [(0.0, 3.0, 0.0), (0, 0, 2), (55, 0, 2), (55, 1, 1)], [nil, 25] as [Double?])
    func aWrongOrientationIsPutRightUnderAnyShaking(
        shaking: (lean: Double, heave: Double, sway: Double), rate: Double?
    ) {
        var device = HeldDevice(rate: rate, noise: 0.01)
        device.hold(.pose(roll: 90), for: 2)
        device.move(for: 25) {
            let push = Vector(x: shaking.sway * sin(7 * $0), y: shaking.heave * cos(7 * $0), z: 0)
            return .pose(roll: 0, lean: shaking.lean) + push
        }
        #expect(device.classifier.orientation == .normal)
    }

    @Test func aWrongOrientationIsPutRightWhileTheDeviceRocks() {
        var device = HeldDevice(rate: 25, noise: 0.01)
        device.hold(.pose(roll: 90), for: 2)
        // The size never changes, so this is not rough, but no edge stays up for the ordinary wait.
        device.move(for: 15) { .pose(roll: 60 * sin(13 * $0), lean: 10) }
        #expect(device.orientations == [.leftUp, .normal])
    }

    @Test(arguments: [0.0, 90, -90], [(90.0, 0.0), (180, 0), (180, 60), (90, -45)])
    func aJumpOnADeskIsFollowedWithinTwoSeconds(leanBefore: Double, pose: (roll: Double, lean: Double)) {
        var device = HeldDevice()
        device.hold(.pose(roll: 0), for: 1)
        device.hold(.pose(roll: 0, lean: leanBefore), for: 20)
        // The jump came just after the last reading, so the slow pace has used part of the time.
        device.hold(.pose(roll: pose.roll, lean: pose.lean), for: 2 - 0.8)
        #expect(device.orientations == [.normal, pose.roll == 90 ? .leftUp : .bottomUp])
    }

    @Test(arguments: [(50.0, SensorOrientation.normal), (125, .leftUp), (145, .bottomUp)])
    func aDiagonalKeepsOnlyAnOrientationThatIsBesideIt(roll: Double, shown: SensorOrientation) {
        var classifier = OrientationClassifier()
        for step in 0..<100 {
            classifier.add(Sample(time: Double(step) / 25, acceleration: .pose(roll: step < 25 ? 0 : roll)))
        }
        #expect(classifier.orientation == shown)
    }

    @Test func aTurnThatLandsAskewWaitsUnderHalfASecond() {
        let delays = [90.0, 65].map { roll in
            var device = HeldDevice(rate: 25, noise: 0.002)
            device.hold(.pose(roll: 0), for: 2)
            device.hold(.pose(roll: roll), for: 2)
            return device.turnedAt - 2
        }
        #expect(0 < delays[0] && delays[0] < delays[1] && delays[1] < delays[0] + 0.5)
    }

    @Test func aQuickerSensitivityTurnsSooner() {
        let moments = Sensitivity.allCases.map { sensitivity in
            var device = HeldDevice(sensitivity: sensitivity, rate: 100)
            device.hold(.pose(roll: 0), for: 2)
            device.turn(from: 0, to: 90, in: 0.4)
            return device.turnedAt
        }
        #expect(2 < moments[0] && moments[0] < moments[1] && moments[1] < moments[2])
    }

    @Test(arguments: [25.0, 200], [1.0, 3, 10])
    func aKnockTurnsNothing(rate: Double, strength: Double) {
        var device = HeldDevice(rate: rate)
        device.hold(.pose(roll: 0), for: 3)
        device.hold(.pose(roll: 0) + Vector(x: strength, y: 0, z: 0), for: 0.1)
        device.hold(.pose(roll: 0), for: 3)
        #expect(device.orientations == [.normal])
        #expect(device.tilts == [.tiltedUp])
    }

    @Test func slidingAboutOnATableTurnsNothing() {
        var device = HeldDevice(noise: 0.01)
        device.hold(.pose(roll: 90), for: 2)
        device.hold(.pose(roll: 90, lean: 90), for: 3)
        device.move(for: 30) { Vector(x: 0, y: 0.5 * sin(2 * .pi * $0), z: 1) }
        #expect(device.orientations == [.leftUp])
    }

    @Test func aShallowLeanCountsOnlyOnceTheShakingStops() {
        var device = HeldDevice(rate: 25)
        device.move(for: 5) { .pose(roll: 0, lean: 55) * (1 + 0.45 * sin(15 * $0)) }
        device.move(for: 5) { .pose(roll: 90, lean: 55) * (1 + 0.45 * sin(15 * $0)) }
        #expect(device.orientations == [.normal])
        device.report(.pose(roll: 90, lean: 55))
        #expect(device.orientations == [.normal, .leftUp])
    }

    @Test func runningTurnsNothing() {
        var device = HeldDevice(noise: 0.05)
        device.hold(.pose(roll: 0), for: 1)
        device.move(for: 60) { .pose(roll: 0) + Vector(x: 1.5 * sin(9 * $0), y: 0.9 * sin(18 * $0), z: 0) }
        #expect(device.orientations == [.normal])
    }
}
