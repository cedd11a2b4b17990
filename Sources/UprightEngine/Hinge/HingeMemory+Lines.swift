import OrientationCore

/// A line is "folded", "needs-typing-pose", "stuck-lid X Y Z" or "stuck-base X Y Z".
extension HingeMemory {
    init(lines: [[String]]) {
        func reading(_ word: String) -> Vector? {
            let numbers = lines.first { $0.first == word }?.dropFirst().compactMap { Double($0) } ?? []
            return numbers.count == 3 ? Vector(x: numbers[0], y: numbers[1], z: numbers[2]) : nil
        }
        self.init()
        hasFolded = lines.contains(["folded"])
        needsTypingPose = lines.contains(["needs-typing-pose"])
        stuckLid = reading("stuck-lid")
        stuckBase = reading("stuck-base")
    }

    var lines: [[String]] {
        func line(_ word: String, _ reading: Vector?) -> [String]? {
            reading.map { [word] + [$0.x, $0.y, $0.z].map(\.description) }
        }
        return [
            hasFolded ? ["folded"] : nil, needsTypingPose ? ["needs-typing-pose"] : nil,
            line("stuck-lid", stuckLid), line("stuck-base", stuckBase),
        ].compactMap(\.self)
    }
}
