import OrientationCore
import Testing

@testable import UprightHardware

@Test(arguments: [
    ("0.781000 12.500000 50 25 100", 25.0), ("1 10 12.5", 12.5), ("", 25), ("[ ]", 25), ("[1 10 100]", 31),
    ("[1 1 10]", 10), ("[50 0 100]", 50), ("nan x 30", 30),
])
func theSlowestFrequencyThatKeepsUpIsChosen(available: String, frequency: Double) {
    #expect(FrequencyLease.frequency(for: 25, available: available) == frequency)
}

@Test(arguments: [("-957076\n", -957076.0), ("12.5", 12.5), ("2147483647\n", nil), ("-2147483648\n", nil)])
func aSaturatedValueIsNoReading(text: String, number: Double?) {
    #expect(AttributeFile.number(in: ArraySlice(text.utf8)) == number)
}

@Test(arguments: [
    ("(51,0)\n", 20.0), ("(0,255)", 100), ("(900,0)", 100), ("(1,)", nil), ("),(", nil), ("51", nil),
])
func theBrighterSMCSensorCounts(text: String, percentage: Double?) {
    #expect(AppleSMCSource.percentage(in: ArraySlice(text.utf8)) == percentage)
}

@Test func nearStartsAtTheThresholdAndEndsUnderNineTenthsOfIt() {
    var interpreter = ProximityInterpreter(threshold: 100)
    let readings = [99, 100, 90, 89.9, 99].map { interpreter.add($0, at: 0) }
    #expect(
        readings == [
            .proximity(isNear: false), .proximity(isNear: true), nil, .proximity(isNear: false), nil,
        ])
}

@Test func headingsWrapAndDoNotJitter() throws {
    var interpreter = HeadingInterpreter(interval: 1)
    let readings = try [-90, 360, 359.8, 0.2, 10].map { try interpreter.add($0, at: 0) }
    #expect(readings == [.heading(270), .heading(0), nil, nil, .heading(10)])
    #expect(throws: ReadFailure.self) { try interpreter.add(65535, at: 0) }
}

@Test func aDevicePickedUpSidewaysNeverSeemsToBeAsItWasPutDown() throws {
    var interpreter = MotionInterpreter(matrix: .identity, sensitivity: .balanced, shown: .normal)
    var seen: [DeviceOrientation] = []
    for step in 0..<200 {
        let lift = min(1, max(0, Double(step - 50) / 50))
        let value = Vector(x: lift, y: 0, z: (1 - lift * lift).squareRoot())
        guard case .posture(let posture) = try interpreter.add(value, at: Double(step) / 25) else { continue }
        let device = DeviceOrientation(posture.orientation, tilt: posture.lying, panel: .portrait)
        if seen.last != device { seen.append(device) }
    }
    #expect(seen == [.faceUp, .landscapeRight])
}
