import Glibc
import OrientationCore
import Testing

struct SlowChipTests {
    static let rates: [Double] = [1, 2, 5, 10]

    @Test(arguments: rates, Sensitivity.allCases)
    func oneStrayMeasurementTurnsNothing(rate: Double, sensitivity: Sensitivity) {
        var device = HeldDevice(sensitivity: sensitivity, noise: 0.003)
        device.chipRate = rate
        device.move(for: 300) { _ in .pose(roll: 0) }
        for number in 1...100 {
            let stray = (device.time * rate).rounded(.up) + Double(number % 7)
            let start = device.time
            device.move(for: 9 / rate + Double(number % 3) * 3) {
                .pose(roll: ((start + $0) * rate).rounded(.down) == stray ? 90 : 0)
            }
        }
        #expect(device.orientations == [.normal])
    }

    @Test(arguments: rates)
    func aTurnIsFollowedAtItsSecondMeasurement(rate: Double) {
        var device = HeldDevice(noise: 0.003)
        device.chipRate = rate
        device.hold(.pose(roll: 0), for: 4)
        let firstRead = device.time
        device.hold(.pose(roll: 90), for: 4)
        #expect(device.orientations == [.normal, .leftUp])
        #expect(device.turnedAt - firstRead <= 2 / rate + 0.05)
    }

    @Test(arguments: rates)
    func evenInATurnAChipIsReadUnderTwiceAMeasurement(rate: Double) {
        var device = HeldDevice(noise: 0.012)
        device.chipRate = rate
        device.hold(.pose(roll: 0), for: 4)
        // Rocking on a diagonal keeps a turn looking possible.
        device.move(for: 100) { .pose(roll: 40 + 18 * sin(8 * $0), lean: 0) }
        #expect(Double(device.reads) < 2 * rate * 104)
    }

    @Test func aChipThatSpeedsUpIsReadFastAgain() {
        var device = HeldDevice(noise: 0.012)
        device.chipRate = 1
        device.hold(.pose(roll: 0), for: 20)
        device.chipRate = nil
        device.hold(.pose(roll: 0), for: 30)
        device.read(.pose(roll: 50))
        #expect(device.classifier.nextSampleTime - device.time < 0.05)
    }

    /// A device with a 6-bit chip, which has been rocked and has then come to rest.
    private func coarseDevice(chipRate: Double) -> HeldDevice {
        var device = HeldDevice()
        device.chipRate = chipRate
        device.resolution = 21
        device.rockAndRest()
        return device
    }

    @Test func aCoarseChipThatHasKeptUpIsBelievedAtItsSecondRead() {
        var device = coarseDevice(chipRate: 64)
        let firstRead = device.time
        device.hold(.pose(roll: 90), for: 2)
        #expect(device.orientations == [.normal, .leftUp])
        #expect(device.turnedAt - firstRead < 0.1)
    }

    @Test(arguments: [(25.0, true), (100, true), (23, false), (10, false)])
    func aCoarseChipsScansShowWhetherItIsQuick(rate: Double, isQuick: Bool) {
        var device = HeldDevice()
        device.resolution = 21
        for scan in 0..<Int(10 * rate) {
            let value = Vector(x: Double(scan % 2) / 21, y: -1, z: 0) * device.gravity
            device.classifier.add(Sample(time: device.time, acceleration: value), isMeasured: true)
            // The first scans are a backlog.
            device.time += scan < 5 ? 0.008 : 1 / rate
        }
        device.hold(.pose(roll: 0, lean: 0), for: 20)
        let firstRead = device.time
        device.hold(.pose(roll: 90, lean: 0), for: 2)
        #expect(device.orientations == [.normal, .leftUp])
        #expect((device.turnedAt - firstRead < 0.1) == isQuick)
    }

    @Test(arguments: [0, 0.005, 0.011, 0.019])
    func aLateReadDoesNotCountACoarseChipsStrayTwice(lateness: Double) {
        var device = coarseDevice(chipRate: 25)
        let strayEnd = device.time + 0.04
        while device.time < strayEnd - 0.001 {
            device.read(.pose(roll: 90))
            device.time = device.classifier.nextSampleTime + lateness
        }
        device.hold(.pose(roll: 0), for: 2)
        #expect(device.orientations == [.normal])
    }

    @Test(arguments: [5.0, 10, 16])
    func oneStrayMeasurementOfASlowCoarseChipTurnsNothing(rate: Double) {
        var device = coarseDevice(chipRate: rate)
        device.time = device.time.rounded(.up)
        device.hold(.pose(roll: 90), for: 1 / rate)
        device.hold(.pose(roll: 0), for: 2)
        #expect(device.orientations == [.normal])
    }

    @Test(arguments: [true, false])
    func anEqualValueIsEvidenceOnlyIfItWasMeasured(isMeasured: Bool) {
        var classifier = OrientationClassifier()
        for (time, roll) in [(0, 0.0), (1, 1), (2, 0), (3, 90), (4, 90)] {
            classifier.add(
                Sample(time: Double(time), acceleration: .pose(roll: roll)), isMeasured: isMeasured)
        }
        #expect(classifier.orientation == (isMeasured ? .leftUp : .normal))
    }

    @Test(arguments: [(0, 0.45), (0.003, 1.3)])
    func aValueThatOutlastsThePeriodCountsAgain(noise: Double, seconds: Double) {
        var device = HeldDevice(noise: noise)
        device.hold(.pose(roll: 0), for: 20)
        let reportedAt = device.time
        device.report(.pose(roll: 90))
        #expect(device.orientations == [.normal, .leftUp])
        #expect(device.turnedAt - reportedAt < seconds)
    }
}
