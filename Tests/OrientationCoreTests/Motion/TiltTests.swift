import Glibc
import OrientationCore
import Testing

struct TiltTests {
    @Test(arguments: [
        (90.0, Tilt.faceUp), (71, .faceUp), (69, .tiltedUp), (21, .tiltedUp), (19, .vertical),
        (-19, .vertical), (-21, .tiltedDown), (-69, .tiltedDown), (-71, .faceDown),
    ])
    func theFirstSampleGivesTheBand(lean: Double, tilt: Tilt) {
        var device = HeldDevice()
        device.read(.pose(roll: 90, lean: lean))
        #expect(device.classifier.tilt == tilt)
    }

    @Test func eachBandThatIsHeldIsReported() {
        var device = HeldDevice()
        for lean in [45.0, 85, 5, -45, -85] { device.hold(.pose(roll: 0, lean: lean), for: 1) }
        #expect(device.tilts == [.tiltedUp, .faceUp, .vertical, .tiltedDown, .faceDown])
    }

    @Test func bandsThatAreSweptThroughAreNot() {
        var device = HeldDevice(rate: 50)
        device.move(for: 3) { .pose(roll: 0, lean: max(90 - 180 * $0, -90)) }
        #expect(device.tilts == [.faceUp, .faceDown])
    }

    @Test(arguments: [20.0, 70, -20, -70])
    func aSwayingHandOnABoundaryDoesNotChatter(lean: Double) {
        var device = HeldDevice(noise: 0.012)
        device.move(for: 120) { .pose(roll: 0, lean: lean + 2 * sin(1.3 * $0)) }
        #expect(device.tilts.count == 1)
    }
}
