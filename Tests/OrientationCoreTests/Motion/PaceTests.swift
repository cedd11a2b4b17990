import Glibc
import OrientationCore
import Testing

struct PaceTests {
    @Test(arguments: [0, 0.002, 0.005])
    func aDeskIsReadAboutOnceASecond(noise: Double) {
        var device = HeldDevice(noise: noise)
        device.hold(.pose(roll: 0), for: 300)
        #expect((300...400).contains(device.reads))
    }

    @Test(arguments: [0.0, 45])
    func aHandIsReadFiveTimesInTwoSeconds(roll: Double) {
        var device = HeldDevice(noise: 0.012)
        device.move(for: 100) { .pose(roll: roll + 2 * sin(1.9 * $0)) }
        #expect((250...270).contains(device.reads))
    }

    @Test(arguments: [16, 21.33, 64])
    func aCoarseChipsFlickerIsADesk(counts: Double) {
        var device = HeldDevice(noise: 0.25 / counts)
        device.resolution = counts
        // Each axis lies on the border between two counts.
        device.hold(
            Vector(x: 0.5 / counts, y: -((0.9 * counts).rounded() + 0.5) / counts, z: 6.5 / counts), for: 300)
        #expect((400...430).contains(device.reads))
        device.turn(from: 0, to: 90, in: 0.6)
        #expect(device.orientations == [.normal, .leftUp])
    }

    @Test(arguments: [(21.0, 30.0, 0.72), (128, 30, 0.72), (21, 90, 0.8), (1024, 30, 0.8)])
    func onlyACoarseChipOnAStandIsReadSooner(counts: Double, lean: Double, interval: Double) {
        var device = HeldDevice(noise: 0.003)
        device.resolution = counts
        device.move(for: 5) { .pose(roll: 3 * sin($0), lean: lean + 3 * sin($0)) }
        device.hold(.pose(roll: 0, lean: lean), for: 20)
        let before = device.reads
        device.hold(.pose(roll: 0, lean: lean), for: 100 * interval)
        #expect((99...101).contains(device.reads - before))
    }

    private func standingDevice(chipRate: Double) -> HeldDevice {
        var device = HeldDevice(noise: 0.003)
        device.chipRate = chipRate
        device.rockAndRest()
        return device
    }

    @Test func aQuickChipConfirmsATurnFromAStandAfterTheLeastWait() {
        var device = standingDevice(chipRate: 100)
        let firstRead = device.time
        device.hold(.pose(roll: 90), for: 1)
        #expect(device.orientations == [.normal, .leftUp])
        #expect(abs(device.turnedAt - firstRead - 0.02) < 0.001)
    }

    @Test(arguments: [25.0, 50, 100])
    func oneStrayMeasurementOnAStandTurnsNothing(rate: Double) {
        var device = standingDevice(chipRate: rate)
        device.time = device.time.rounded(.up)
        device.hold(.pose(roll: 90), for: 1 / rate)
        device.hold(.pose(roll: 0), for: 2)
        #expect(device.orientations == [.normal])
    }

    @Test func aTurnIsReadAtTheFastestRateUntilItIsShown() {
        var device = HeldDevice()
        device.hold(.pose(roll: 0), for: 1)
        device.read(.pose(roll: 50))
        #expect(device.classifier.nextSampleTime == device.time + 1 / OrientationClassifier.fastestRate)
        device.report(.pose(roll: 90))
        device.hold(.pose(roll: 90), for: 0.5)
        device.read(.pose(roll: 90))
        #expect(device.orientations == [.normal, .leftUp])
        #expect(device.classifier.nextSampleTime > device.time + 0.2)
    }

    @Test(arguments: [0.5, 2, 3600], Sensitivity.allCases)
    func aHubThatReportsATurnOnceIsFollowed(silence: Double, sensitivity: Sensitivity) {
        var device = HeldDevice(sensitivity: sensitivity)
        #expect(device.report(.pose(roll: 0)) == 0)
        device.time += silence
        #expect(device.report(.pose(roll: 90, lean: 0)) < 20)
        #expect(device.orientations == [.normal, .leftUp])
        #expect(device.tilts == [.tiltedUp, .vertical])
    }

    @Test func aHubsJitterNeedsNoRepeats() {
        var device = HeldDevice()
        for step in 0..<20 {
            device.time += 0.5
            #expect(device.report(.pose(roll: Double(step % 2) * 2)) == 0)
        }
    }

    @Test(arguments: [3600.0, -3600])
    func motionBeforeAGapIsForgotten(gap: Double) {
        let delays = [0.0, 0.9].map { shaking in
            var device = HeldDevice(rate: 25, noise: 0.002)
            device.move(for: 10) { .pose(roll: 0) * (1 + shaking * sin(15 * $0)) }
            device.time += gap
            let resumedAt = device.time
            device.hold(.pose(roll: 90), for: 3)
            #expect(device.orientations == [.normal, .leftUp])
            return device.turnedAt - resumedAt
        }
        #expect(delays.allSatisfy { $0 > 0 && $0 < 0.1 })
    }

    @Test func aGapDoesNotCountTowardsATurn() {
        var device = HeldDevice()
        device.hold(.pose(roll: 0), for: 1)
        device.read(.pose(roll: 90))
        device.time += 60
        device.read(.pose(roll: 90))
        #expect(device.orientations == [.normal])
    }
}
