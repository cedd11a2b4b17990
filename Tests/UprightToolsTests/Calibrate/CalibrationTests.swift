import OrientationCore
import Testing
import UprightFixtures

@testable import UprightTools

/// Every way to swap and negate the axes.
let allMountings: [MountMatrix] = {
    let axes = Pose.allCases.map(\.reading)
    return axes.flatMap { x in
        axes.filter { $0.dot(x) == 0 }.flatMap { y in
            axes.filter { $0.dot(x) == 0 && $0.dot(y) == 0 }.map { MountMatrix(x: x, y: y, z: $0) }
        }
    }
}()

/// Holds a device whose chip needs `mounting`, and feeds a calibration 25 samples a second.
private struct Owner {
    var mounting: MountMatrix = .identity
    /// The size of gravity in the chip's unit.
    var scale: Double = 9.8
    /// The most that tremor adds to each axis of a sample, in g.
    var noise: Double = 0
    var generator: SeededGenerator = SeededGenerator(seed: 1)
    var calibration: Calibration = Calibration()
    var time: Double = 100
    var last: Calibration.Progress = .waiting(.noSample)
    var up: Vector = Pose.faceDown.reading

    mutating func random(upTo size: Double) -> Vector {
        func one() -> Double { size * Double.random(in: -1...1, using: &generator) }
        return Vector(x: one(), y: one(), z: one())
    }

    /// Moves there within 0.6 seconds, and stays for the rest.
    mutating func hold(_ target: Vector, for seconds: Double = 4) throws {
        let start = up
        for elapsed in stride(from: 0, to: seconds, by: 0.04) {
            if case .finished = last { return }
            up = start + (target - start) * min(elapsed / 0.6, 1)
            let panel = (up + random(upTo: noise)) * scale
            time += 0.04
            calibration.add(mounting.x * panel.x + mounting.y * panel.y + mounting.z * panel.z, at: time)
            last = try calibration.advance(to: time)
        }
    }

    mutating func hold(_ poses: Pose...) throws {
        for pose in poses { try hold(pose.reading) }
    }
}

struct CalibrationTests {
    @Test func thereAre48Mountings() {
        #expect(Set(allMountings).count == 48)
    }

    @Test(arguments: Array(allMountings.enumerated()))
    func everyMountingIsFoundFromSloppyNoisyPoses(index: Int, mounting: MountMatrix) throws {
        var owner = Owner(
            mounting: mounting, scale: [1, 9.8, 16384][index % 3], noise: 0.12,
            generator: SeededGenerator(seed: UInt64(index)))
        for pose in Calibration.poses { try owner.hold(pose.reading + owner.random(upTo: 0.25)) }
        #expect(owner.last == .finished(mounting))
    }

    @Test(arguments: [
        ([Pose.topUp, .bottomUp], 0), ([.topUp, .leftUp, .bottomUp], 0), ([.topUp, .leftUp, .faceUp], 1),
        ([.topUp, .leftUp, .rightUp, .bottomUp], 0),
    ])
    func contradictionsAreRefused(poses: [Pose], earlier: Int) {
        for mounting in allMountings {
            var owner = Owner(mounting: mounting)
            #expect(throws: Calibration.Contradiction(earlier: earlier, later: poses.count - 1)) {
                for pose in poses { try owner.hold(pose) }
            }
        }
    }

    @Test func theWayItLayAtTheStartIsNotTakenUnasked() throws {
        var owner = Owner(noise: 0.05)
        try owner.hold(.faceDown, .faceDown)
        #expect(owner.last == .waiting(.untouched))
        owner.calibration.begin(at: owner.time)
        try owner.hold(.faceDown)
        #expect(owner.calibration.step == 1)
    }

    @Test func turningBackToReadOrPausingOnTheWayDoesNoHarm() throws {
        var owner = Owner()
        try owner.hold(.topUp, .leftUp, .topUp)
        #expect(owner.last == .waiting(.sameAs(step: 0)))
        try owner.hold(Pose.faceUp.reading, for: 1.4)
        try owner.hold(.rightUp, .faceUp)
        #expect(owner.last == .finished(.identity))
    }

    @Test func aSlantOrAShakingDeviceIsNotTaken() throws {
        var owner = Owner()
        try owner.hold(Vector(x: 0.7, y: -0.7, z: 0))
        #expect(owner.last == .waiting(.askew))
        for swing in 0..<20 { try owner.hold(Vector(x: swing % 2 == 0 ? 0.3 : -0.3, y: -1, z: 0), for: 0.7) }
        #expect(owner.calibration.step == 0)
    }

    @Test func oneSampleAPoseIsEnough() throws {
        var calibration = Calibration()
        calibration.add(Pose.faceUp.reading, at: 1)
        var progress: [Calibration.Progress] = []
        for (index, pose) in Calibration.poses.enumerated() {
            calibration.add(pose.reading, at: Double(index + 1) * 10)
            progress.append(try calibration.advance(to: Double(index + 1) * 10 + 2))
        }
        #expect(progress == [.taken, .taken, .taken, .finished(.identity)])
    }

    @Test func everyPageFitsIn80By24() {
        let steps = Calibration.poses.indices.map { CalibrationPage(step: $0, waitingFor: .steadying(0.99)) }
        for page in steps + Pose.allCases.map(CalibrationPage.init(confirming:)) {
            #expect(page.lines.count <= 24 && page.lines.allSatisfy { $0.count <= 80 })
        }
    }
}
