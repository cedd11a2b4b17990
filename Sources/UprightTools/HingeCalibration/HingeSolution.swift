import Glibc
import OrientationCore

/// A way to place an open convertible. Between them, the five show each chip four ways up.
enum HingePose: Int, CaseIterable {
    case upright, flat, onItsBack, leftUp, rightUp

    var name: String {
        switch self {
        case .upright: "open at a right angle"
        case .flat: "open flat"
        case .onItsBack: "screen flat, keyboard upright"
        case .leftUp: "left side up"
        case .rightUp: "right side up"
        }
    }

    var instruction: String {
        switch self {
        case .upright: "Put it on a table as for typing, with the screen straight up."
        case .flat: "Leave the keyboard on the table, and push the screen back until it lies flat."
        case .onItsBack: "Leave the screen on the table, and raise the keyboard until it is straight up."
        case .leftUp: "Stand it on its side like a book, with the Tab key's side at the top."
        case .rightUp: "Stand it on its other side, with the Enter key's side at the top."
        }
    }
}

/// Which of two accelerometers is in the lid, and how each is mounted, from their readings in each pose.
struct HingeSolution: Equatable {
    /// Poses that no mounting explains.
    struct Contradiction: Error, Equatable, CustomStringConvertible {
        let description: String
    }

    /// The cosine of 30°. A pose may be that far off, and the next axis is still twice as far.
    private static let nearAxis: Double = cos(30 * Double.pi / 180)

    /// Whether the second of the two is the lid's.
    let isSwapped: Bool
    let lid: HingeMounting
    let base: HingeMounting

    /// Takes each chip's readings in its own axes, in the order of `HingePose.allCases`.
    init(first: [Vector], second: [Vector]) throws(Contradiction) {
        // Only the lid moves between the first two poses.
        let turns = [first, second].map { ($0[1] - $0[0]).length / ($0[3] - $0[4]).length }
        isSwapped = turns[1] > turns[0]
        let (inLid, inBase) = isSwapped ? (second, first) : (first, second)
        guard min(turns[0], turns[1]) < max(turns[0], turns[1]) / 3 else {
            throw Contradiction(description: "only the screen should move between steps 1 and 2.")
        }
        lid = try Self.mounting(of: inLid, topUp: .upright, flat: .flat, lift: 1)
        base = try Self.mounting(of: inBase, topUp: .onItsBack, flat: .upright, lift: -1)
    }

    /// - Parameter lift: What z should read in the pose `flat`, in g.
    private static func mounting(
        of readings: [Vector], topUp: HingePose, flat: HingePose, lift: Double
    ) throws(Contradiction) -> HingeMounting {
        let poses = [.leftUp, .rightUp, topUp, flat]
        let offset = centre(of: poses.map { readings[$0.rawValue] })
        let gravity = (readings[flat.rawValue] - offset).length
        let ups = poses.map { (readings[$0.rawValue] - offset) * (1 / gravity) }
        let axes = ups.map { Pose(nearestTo: $0).reading }
        guard offset.length < HingeMounting.largestOffset * gravity,
            zip(ups, axes).allSatisfy({ $0.dot($1) > nearAxis }),
            axes[0].dot(axes[1]) == -1, axes[0].cross(axes[2]).dot(axes[3]) != 0
        else { throw Contradiction(description: "the poses were not at right angles to each other.") }
        return HingeMounting(
            matrix: MountMatrix(x: axes[0], y: .zero - axes[2], z: axes[3] * lift + .zero), offset: offset,
            scale: HingeMounting.gravity / gravity)
    }

    /// The centre of the sphere through four points. Gravity has one size however crooked a pose is.
    private static func centre(of points: [Vector]) -> Vector {
        let (a, b, c) = (points[1] - points[0], points[2] - points[0], points[3] - points[0])
        let sum = b.cross(c) * a.dot(a) + c.cross(a) * b.dot(b) + a.cross(b) * c.dot(c)
        return points[0] + sum * (0.5 / a.dot(b.cross(c)))
    }
}
