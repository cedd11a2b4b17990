import OrientationCore
import Testing

@testable import UprightTools

struct HingeSolutionTests {
    private static let lidPoses: [Pose] = [.topUp, .faceUp, .faceUp, .leftUp, .rightUp]
    private static let basePoses: [Pose] = [.faceDown, .faceDown, .topUp, .leftUp, .rightUp]
    /// Every way that a chip can be soldered, mirrored ones too.
    private static let matrices: [MountMatrix] = Pose.allCases.flatMap { x in
        Pose.allCases.filter { $0.reading.dot(x.reading) == 0 }.flatMap { y in
            [1.0, -1].map { MountMatrix(x: x.reading, y: y.reading, z: x.reading.cross(y.reading) * $0) }
        }
    }

    /// Each pose is a few degrees off.
    private func readings(_ poses: [Pose], _ mounting: HingeMounting, gravity: Double = 9.81) -> [Vector] {
        poses.enumerated().map { step, pose in
            let crooked = pose.reading + Vector(x: 0.05, y: -0.04, z: 0.03) * Double(step - 2)
            let (up, matrix) = (crooked * (gravity / crooked.length), mounting.matrix)
            return matrix.x * up.x + matrix.y * up.y + matrix.z * up.z + mounting.offset
        }
    }

    @Test(arguments: [false, true])
    func everyMountingIsFoundWithItsOffset(isSwapped: Bool) throws {
        for (lidMatrix, baseMatrix) in zip(Self.matrices, Self.matrices.reversed()) {
            let lid = HingeMounting(matrix: lidMatrix, offset: Vector(x: 0.4, y: -0.7, z: 6))
            let base = HingeMounting(matrix: baseMatrix, offset: Vector(x: 10, y: 20, z: -300))
            let chips = [readings(Self.lidPoses, lid), readings(Self.basePoses, base, gravity: 1024)]
            let found = try HingeSolution(first: chips[isSwapped ? 1 : 0], second: chips[isSwapped ? 0 : 1])
            #expect(found.isSwapped == isSwapped)
            #expect(found.lid.matrix == lid.matrix && found.base.matrix == base.matrix)
            #expect((found.lid.offset - lid.offset).length + (found.base.offset - base.offset).length < 1e-6)
            #expect(abs(found.base.scale * 1024 - 9.80665) < 1e-6)
        }
    }

    @Test(arguments: [
        [Pose.faceDown, .topUp, .topUp, .leftUp, .rightUp],
        [.faceDown, .faceDown, .faceUp, .leftUp, .rightUp],
        [.faceDown, .faceDown, .topUp, .leftUp, .faceUp],
        [.faceDown, .faceDown, .faceDown, .faceDown, .faceDown],
    ])
    func wrongPosesAreRefused(base: [Pose]) {
        #expect(throws: HingeSolution.Contradiction.self) {
            try HingeSolution(
                first: readings(Self.lidPoses, HingeMounting()), second: readings(base, HingeMounting()))
        }
    }
}
