import OrientationCore
import Testing

@testable import UprightTools

/// A desktop that carries out every change, and arranges nothing by itself. Its panels are eDP-1 and eDP-2.
private struct Desk {
    var displays: [Display]
    private var arrangement: Arrangement = Arrangement()

    /// - Parameter frames: x, y, width and height.
    init(_ frames: KeyValuePairs<String, [Double?]>) {
        displays = frames.map { Display(name: $0, isOn: true, orientation: .normal, frame: Rect($1)) }
    }

    var frames: [Rect] { displays.compactMap(\.frame) }
    var origins: [[Int]] { frames.map { [$0.x, $0.y] } }

    /// Returns how many changes it took.
    @discardableResult
    mutating func turn(to orientation: SensorOrientation) -> Int {
        let turns = arrangement.turns(of: displays.filter(\.isBuiltIn), among: displays, to: orientation)
        apply(turns)
        let moves = arrangement.moves(of: displays.filter(\.isBuiltIn), among: displays, to: orientation)
        apply(moves)
        return turns.count + moves.count
    }

    private mutating func apply(_ changes: [DisplayChange]) {
        displays = displays.map { display in
            guard let change = changes.first(where: { $0.name == display.name }), let frame = display.frame,
                let old = display.orientation
            else { return display }
            let (new, origin) = (change.orientation ?? old, change.position ?? frame)
            let moved = frame.turned(new.quarterTurns - old.quarterTurns).moved(x: origin.x, y: origin.y)
            return Display(name: display.name, isOn: true, orientation: new, frame: moved)
        }
    }
}

struct LayoutTests {
    @Test(arguments: [
        ([0, 0], [800, 0], [[0, 0], [600, 0]]),
        ([0, 0], [0, 600], [[0, 0], [0, 800]]),
        ([1000, 0], [0, 0], [[1000, 0], [0, 0]]),
        ([0, 700], [0, 0], [[0, 700], [0, 0]]),
        // A mirror, and a gap that the owner left.
        ([0, 0], [0, 0], [[0, 0], [0, 0]]),
        ([0, 0], [900, 0], [[0, 0], [900, 0]]),
    ])
    func aMonitorKeepsItsSide(panel: [Double], monitor: [Double], turned: [[Int]]) {
        var desk = Desk(["eDP-1": panel + [800, 600], "DP-1": monitor + [1000, 700]])
        desk.turn(to: .leftUp)
        #expect(desk.origins == turned)
    }

    @Test func whereverTwoMonitorsLieNothingOverlapsOrComesApartAndTurningBackRestoresAll() {
        func places(around frame: Rect) -> [Rect] {
            let steps = Array(stride(from: -1000, through: 1000, by: 200))
            return steps.flatMap { x in
                steps.map { Rect(x: frame.x + x, y: frame.y + $0, width: 1000, height: 800) }
            }
            .filter { frame.side(touching: $0) != nil }
        }
        let panel = Rect(x: 2000, y: 2000, width: 800, height: 600)
        for first in places(around: panel) {
            for second in places(around: panel) + places(around: first)
            where !second.overlaps(panel) && !second.overlaps(first) {
                var desk = Desk(["eDP-1": [], "DP-1": [], "DP-2": []])
                for (index, frame) in [panel, first, second].enumerated() {
                    desk.displays[index].frame = frame
                }
                desk.turn(to: .leftUp)
                let frames = desk.frames
                let pairs = [(0, 1), (0, 2), (1, 2)].map { (frames[$0], frames[$1]) }
                #expect(!pairs.contains { $0.overlaps($1) }, "\(first) \(second)")
                #expect(pairs.count { $0.side(touching: $1) != nil } >= 2, "\(first) \(second)")
                #expect(desk.turn(to: .leftUp) == 0)
                desk.turn(to: .normal)
                #expect(desk.frames == [panel, first, second])
            }
        }
    }

    @Test func aMonitorThatComesAfterATurnIsMovedUpToThePanel() {
        var desk = Desk(["eDP-1": [0, 0, 800, 600]])
        desk.turn(to: .rightUp)
        desk.displays += Desk(["DP-1": [800, 0, 1000, 700]]).displays
        desk.turn(to: .rightUp)
        #expect(desk.origins == [[0, 0], [600, 0]])
        desk.turn(to: .normal)
        #expect(desk.origins == [[0, 0], [800, 0]])
    }

    @Test(arguments: [
        (SensorOrientation.leftUp, [[600, 0], [0, 0]]), (.bottomUp, [[0, 600], [0, 0]]),
        (.rightUp, [[0, 0], [600, 0]]),
    ])
    func twoPanelsLieAsTheDeviceIsHeld(orientation: SensorOrientation, origins: [[Int]]) {
        var desk = Desk(["eDP-1": [0, 0, 800, 600], "eDP-2": [0, 600, 800, 600]])
        desk.turn(to: orientation)
        #expect(desk.origins == origins)
        #expect(desk.displays.map(\.orientation) == [orientation, orientation])
    }
}
