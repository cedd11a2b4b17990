import OrientationCore

/// A line is "folded", "needs-typing-pose" or "folded-back", or else "lid" or "base" with "stuck|unproven X Y Z".
extension HingeMemory {
    init(lines: [[String]]) {
        func half(_ name: String) -> StillHalf? {
            guard let words = lines.first(where: { $0.first == name }) else { return nil }
            let numbers = words.dropFirst(2).compactMap { Double($0) }
            guard numbers.count == 3 else { return nil }
            return StillHalf(reading: Vector(count: 3) { numbers[$0] }, isStuck: words[1] == "stuck")
        }
        self.init()
        hasFolded = lines.contains(["folded"])
        needsTypingPose = lines.contains(["needs-typing-pose"])
        isFoldedBack = lines.contains(["folded-back"])
        stillLid = half("lid")
        stillBase = half("base")
    }

    var lines: [[String]] {
        func line(_ name: String, _ half: StillHalf?) -> [String]? {
            half.map { half in
                [name, half.isStuck ? "stuck" : "unproven"] + (0..<3).map { half.reading[$0].description }
            }
        }
        return [
            hasFolded ? ["folded"] : nil, needsTypingPose ? ["needs-typing-pose"] : nil,
            isFoldedBack ? ["folded-back"] : nil, line("lid", stillLid), line("base", stillBase),
        ].compactMap(\.self)
    }
}
