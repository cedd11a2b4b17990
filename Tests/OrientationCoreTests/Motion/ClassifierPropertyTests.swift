import OrientationCore
import Testing
import UprightFixtures

struct ClassifierPropertyTests {
    static let seeds: Range<UInt64> = 0..<20

    @Test(arguments: seeds)
    func aQuarterTurnOfTheInputTurnsTheOutput(seed: UInt64) {
        let turned = play(seed) { Vector(x: -$0.y, y: $0.x, z: $0.z) }
        let plain = play(seed) { $0 }
        #expect(plain.orientations.count > 5)
        let expected = plain.orientations.map { SensorOrientation(quarterTurns: $0.quarterTurns + 1) }
        #expect(turned.orientations == expected)
        #expect(turned.turnedAt == plain.turnedAt && turned.tilts == plain.tilts)
    }

    @Test(arguments: seeds, [1 / 9.81, 16384 / 9.81])
    func scalingTheInputChangesNothing(seed: UInt64, factor: Double) {
        let (scaled, plain) = (play(seed) { $0 * factor }, play(seed) { $0 })
        #expect(scaled.orientations == plain.orientations && scaled.tilts == plain.tilts)
        #expect(scaled.turnedAt == plain.turnedAt && scaled.time == plain.time)
    }

    @Test(arguments: seeds, [(45.0, 30.0), (60, 30), (30, 30), (90, 68), (0, 20), (0, 70)])
    func noiseOnABoundaryNeverFlaps(seed: UInt64, pose: (roll: Double, lean: Double)) {
        var device = HeldDevice(rate: [nil, 10, 200][Int(seed % 3)], noise: 0.015)
        device.generator = SeededGenerator(seed: seed)
        device.read(.pose(roll: 0))
        device.hold(.pose(roll: pose.roll, lean: pose.lean), for: 20)
        #expect(device.orientations.count <= 2 && device.tilts.count <= 2)
    }

    @Test(arguments: seeds)
    func onceSettledRepeatsChangeNothing(seed: UInt64) {
        var generator = SeededGenerator(seed: seed)
        var device = HeldDevice(sensitivity: Sensitivity.allCases[Int(seed % 3)])
        for _ in 0..<100 {
            device.time += .random(in: 0...4, using: &generator)
            let size: Double = [1, 1, 1, 1, 0, 0.01, 3, 100].randomElement(using: &generator) ?? 1
            let reading = generator.vector(within: size)
            #expect(device.report(reading) < 100)
            var repeated = device
            repeated.hold(reading, for: 10)
            #expect(repeated.orientations == device.orientations && repeated.tilts == device.tilts)
        }
    }

    @Test(arguments: seeds)
    func noInputTrapsOrLeavesLastingHarm(seed: UInt64) {
        var generator = SeededGenerator(seed: seed)
        let extremes: [Double] = [
            0, -0.0, 1, -9.81, .nan, .infinity, -.infinity, .leastNonzeroMagnitude, 1e-59, 1e59, 1.7e308,
        ]
        func value() -> Double {
            let pick = Int.random(in: 0...extremes.count, using: &generator)
            return pick < extremes.count ? extremes[pick] : Double(bitPattern: generator.next())
        }
        var device = HeldDevice()
        for step in 0..<2000 {
            let time = step % 4 == 0 ? value() : Double(step / 2) * 0.02
            device.classifier.add(
                Sample(time: time, acceleration: Vector(x: value(), y: value(), z: value())))
            #expect(!device.classifier.nextSampleTime.isNaN && device.classifier.gravity?.isNormal != false)
        }
        device.hold(.pose(roll: 0), for: 10)
        device.hold(.pose(roll: 90), for: 10)
        #expect(device.classifier.orientation == .leftUp)
    }

    /// Random poses, held for random times with random roughness, and read at uneven intervals.
    private func play(_ seed: UInt64, through change: (Vector) -> Vector) -> HeldDevice {
        var generator = SeededGenerator(seed: seed)
        var device = HeldDevice()
        for _ in 0..<60 {
            let pose = Vector.pose(
                roll: .random(in: -180...180, using: &generator),
                lean: .random(in: -40...90, using: &generator))
            let shaking = Double.random(in: 0...0.3, using: &generator)
            device.rate = Bool.random(using: &generator) ? nil : .random(in: 1...60, using: &generator)
            device.move(for: .random(in: 0.1...3, using: &generator)) { _ in
                change(pose + generator.vector(within: shaking))
            }
        }
        return device
    }
}
