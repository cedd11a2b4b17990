import OrientationCore
import Testing

@testable import UprightModel

extension Estimator {
    fileprivate mutating func add(_ x: Double, z: Double = 0, at time: Double = 0) throws(ReadFailure)
        -> Reading?
    {
        try add([SensorSample(time: time, value: Vector(x: x, y: 0, z: z), origin: .polled)])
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
    var estimator = HeadingEstimator(interval: 1)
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
    (Demand.changes(every: 1), Demand.off, Demand.changes(every: 1)),
    (.off, .samples(every: 2), .samples(every: 2)),
    (.changes(every: 1), .samples(every: 2), .samples(every: 1)), (.off, .off, .off),
])
func theMergedDemandServesBoth(one: Demand, other: Demand, merged: Demand) {
    #expect(one.merged(with: other) == merged)
}
