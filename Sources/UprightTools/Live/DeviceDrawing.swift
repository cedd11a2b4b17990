import Glibc
import OrientationCore

/// The device in characters, as someone who stands in front of it sees it. "#" marks the panel's top edge.
struct DeviceDrawing {
    private typealias Point = (x: Double, y: Double)

    static let width: Int = 33
    static let height: Int = 15
    /// A character is about twice as tall as it is wide.
    private static let cellAspect: Double = 2
    /// A device that lies flat would be a line, so it is drawn as if from a little above.
    private static let leastForeshortening: Double = 0.4

    private var cells: [[Character]] = Array(repeating: Array(repeating: " ", count: width), count: height)

    /// - Parameters:
    ///   - roll: Degrees clockwise.
    ///   - lean: Degrees from upright.
    init(roll: Double, lean: Double, panel: PanelShape) {
        let half: Point = panel == .landscape ? (6, 4) : (4, 6)
        let (sine, cosine) = (sin(roll * .pi / 180), cos(roll * .pi / 180))
        let squash = max(cos(lean * .pi / 180), Self.leastForeshortening)
        let corners = [(-1.0, 1.0), (1, 1), (1, -1), (-1, -1)].map { side, end -> Point in
            let (x, y) = (side * half.x, end * half.y)
            return (x * cosine + y * sine, (y * cosine - x * sine) * squash)
        }
        for index in 1...3 { line(from: corners[index], to: corners[(index + 1) % 4]) }
        line(from: corners[0], to: corners[1], with: "#")
        for corner in corners.suffix(2) { plot(corner, "+") }
    }

    var lines: [String] { cells.map { String($0) } }

    private mutating func line(from start: Point, to end: Point, with mark: Character? = nil) {
        let (across, up) = (end.x - start.x, end.y - start.y)
        let stroke: Character =
            abs(up) < abs(across) / 2 ? "-" : abs(across) < abs(up) / 4 ? "|" : across * up > 0 ? "/" : "\\"
        let steps = max(abs(across) * Self.cellAspect, abs(up), 1).rounded(.up)
        for step in stride(from: 0, through: steps, by: 1) {
            plot((start.x + across * step / steps, start.y + up * step / steps), mark ?? stroke)
        }
    }

    private mutating func plot(_ point: Point, _ mark: Character) {
        guard let right = Int(exactly: (point.x * Self.cellAspect).rounded()),
            let up = Int(exactly: point.y.rounded()), abs(right) <= Self.width / 2, abs(up) <= Self.height / 2
        else { return }
        cells[Self.height / 2 - up][Self.width / 2 + right] = mark
    }
}
