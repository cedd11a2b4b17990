import Glibc
import OrientationCore
import Testing

@testable import UprightModel

extension Estimator {
    fileprivate mutating func add(_ x: Double, z: Double = 0, at time: Double = 0) throws(ReadFailure)
        -> Reading?
    {
        try add([SensorSample(time: Instant(seconds: time), value: Vector(x: x, y: 0, z: z), origin: .polled)]
        )
    }
}

@Test func nearStartsAtTheThresholdAndEndsUnderNineTenthsOfIt() throws {
    var estimator = ProximityEstimator(threshold: 100)
    let readings = try [99, 100, 90, 89.9, 99].map { try estimator.add($0) }
    #expect(
        readings == [
            .proximity(isNear: false), .proximity(isNear: true), nil, .proximity(isNear: false), nil,
        ])
}

@Test func headingsWrapAndDoNotJitter() throws {
    var estimator = HeadingEstimator(interval: .seconds(1))
    let readings = try [-90, 360, 359.8, 0.2, 10].map { try estimator.add($0) }
    #expect(readings == [.heading(270), .heading(0), nil, nil, .heading(10)])
    #expect(throws: ReadFailure.self) { try estimator.add(65535) }
}

@Test func aDevicePickedUpSidewaysNeverSeemsToBeAsItWasPutDown() throws {
    var estimator = MotionEstimator(matrix: .identity, sensitivity: .balanced, shown: .normal)
    var seen: [DeviceOrientation] = []
    for step in 0..<200 {
        let lift = min(1, max(0, Double(step - 50) / 50))
        let reading = try estimator.add(lift, z: (1 - lift * lift).squareRoot(), at: Double(step) / 25)
        guard let posture = reading?.posture else { continue }
        let device = DeviceOrientation(posture.orientation, tilt: posture.lying, panel: .portrait)
        if seen.last != device { seen.append(device) }
    }
    #expect(seen == [.faceUp, .landscapeRight])
}

@Test(arguments: [
    (Demand.changes(every: .seconds(1)), Demand.off, Demand.changes(every: .seconds(1))),
    (.off, .samples(every: .seconds(2)), .samples(every: .seconds(2))),
    (.changes(every: .seconds(1)), .samples(every: .seconds(2)), .samples(every: .seconds(1))),
    (.off, .off, .off),
])
func theMergedDemandServesBoth(one: Demand, other: Demand, merged: Demand) {
    #expect(one.merged(with: other) == merged)
}

@Test(
    arguments: [
        ([350, 2705, 150], [nil, 270.5, 15]), ([90, 360], [nil, nil]), ([27050, 900], [270.5, 9]),
    ]
        as [([Double], [Double?])])
func aCompassOfUnknownUnitGivesNoHeadingUntilItGoesPastAFullTurn(counts: [Double], degrees: [Double?]) {
    var estimator = HeadingEstimator(interval: .seconds(1), degreesPerUnit: nil)
    #expect(counts.map { try? estimator.add($0) } == degrees.map { $0.map(Reading.heading) })
}

@Test(arguments: [0.0, 220])
func darknessJustAfterAResumeIsBelievedOnlyAfterARest(later: Double) throws {
    var estimator = LightEstimator(
        filter: LightFilter(smoothing: .normal), interval: .milliseconds(500), distrustsZero: true)
    #expect(try estimator.add(0) == nil)
    #expect(estimator.demand == .pause(.seconds(6)))
    #expect(try estimator.add(later, at: 6) == .light(later))
}

@Test(arguments: [(1.0, 0.0), (0, 1), (2, 1), (0.5, 0)])
func aLastingChangeInTheDarkIsReported(from: Double, to: Double) throws {
    var estimator = LightEstimator(
        filter: LightFilter(smoothing: .normal), interval: .milliseconds(500), distrustsZero: false)
    let readings = try (0..<14).compactMap { try estimator.add($0 == 0 ? from : to, at: Double($0) / 2) }
    #expect([readings.first, readings.last] == [.light(from), .light(to)])
}
