import Glibc

/// A ball that rolls through a maze. Lengths are in cells, with x to the right and y downwards.
struct Maze {
    /// `#` is a wall, and `O` the hole that the ball has to reach.
    private static let plan: [[Character]] = [
        "#################",
        "#.......#.......#",
        "#.#####.#.#####.#",
        "#.#...#...#...#.#",
        "#.#.#.#####.#.#.#",
        "#...#.......#.#.#",
        "###.#########.#.#",
        "#...........#.#O#",
        "#################",
    ].map(Array.init)

    static let size: SIMD2<Int> = SIMD2(plan[0].count, plan.count)
    static let ballRadius: Double = 0.35
    private static let start: SIMD2<Double> = SIMD2(1.5, 1.5)
    /// In cells a second squared, for an upright screen.
    private static let gravity: Double = 40
    /// In cells a second. At this speed, a step still cannot carry the ball into the middle of a wall.
    private static let topSpeed: Double = 12
    private static let longestStep: Double = 0.01
    /// The rate at which rolling slows the ball, in shares of its speed a second.
    private static let friction: Double = 1
    /// The share of its speed that the ball keeps when it hits a wall.
    private static let bounce: Double = 0.3

    private(set) var ball: SIMD2<Double> = start
    private(set) var timesSolved: Int = 0
    private var velocity: SIMD2<Double> = .zero
    private var slope: SIMD2<Double> = .zero

    static func isWall(_ cell: SIMD2<Int>) -> Bool { plan[cell.y][cell.x] == "#" }

    static func isHole(_ cell: SIMD2<Int>) -> Bool { plan[cell.y][cell.x] == "O" }

    /// Takes degrees. A positive roll raises the maze's left side, and a lean of 90 lays it level.
    mutating func tilt(roll: Double, lean: Double) {
        let radians = Double.pi / 180
        slope = SIMD2(sin(roll * radians), cos(roll * radians)) * cos(lean * radians)
    }

    mutating func advance(by seconds: Double) {
        let steps = (seconds / Self.longestStep).rounded(.up)
        for _ in 0..<Int(steps) {
            roll(along: 0, for: seconds / steps)
            roll(along: 1, for: seconds / steps)
        }
        guard Self.isHole(SIMD2<Int>(ball)) else { return }
        timesSolved += 1
        ball = Self.start
        velocity = .zero
    }

    private mutating func roll(along axis: Int, for seconds: Double) {
        let speed = velocity[axis] + (slope[axis] * Self.gravity - velocity[axis] * Self.friction) * seconds
        velocity[axis] = min(max(speed, -Self.topSpeed), Self.topSpeed)
        var next = ball
        next[axis] += velocity[axis] * seconds
        if Self.touchesWall(next) { velocity[axis] *= -Self.bounce } else { ball = next }
    }

    private static func touchesWall(_ ball: SIMD2<Double>) -> Bool {
        let corners: [SIMD2<Double>] = [[-1, -1], [-1, 1], [1, -1], [1, 1]]
        return corners.contains { isWall(SIMD2<Int>(ball + $0 * ballRadius)) }
    }
}
