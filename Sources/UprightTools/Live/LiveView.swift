import OrientationCore
import UprightClient
import UprightProtocol
import UprightText

/// What `monitor --live` knows, and its picture for a window of 80 by 24.
struct LiveView {
    /// Characters on each side of a bar's zero. A full side is all of the acceleration.
    private static let barReach: Int = 12

    var state: DaemonState = DaemonState()
    /// Why something is missing.
    var notice: String = ""
    /// In the panel's axes. Nil without live samples.
    var acceleration: Vector? {
        didSet {
            if let attitude, !attitude.isFlat { uprightRoll = attitude.roll }
        }
    }
    /// A flat device has no roll but noise, so its drawing keeps the last one.
    private var uprightRoll: Double = 0

    var lines: [String] {
        let picture = drawing?.lines ?? Array(repeating: "", count: DeviceDrawing.height)
        let figures = figures
        let body = picture.enumerated().map { row, line in
            " " + line.padded(to: DeviceDrawing.width + 3) + (figures.dropFirst(row).first ?? "")
        }
        let title = "uprightctl monitor --live".padded(to: 37).styled(.bold)
        let screen = state.rotation.map { "Rotation: " + $0.text(on: state.panel) } ?? ""
        return [" " + title + "# is the panel's top edge. q quits.".styled(.dim), ""] + body + [""]
            + screen.wrapped(to: 78).map { " " + $0 }
            + notice.wrapped(to: 78).map { " " + $0.styled(.yellow) }
    }

    private var attitude: Attitude? { acceleration.map(Attitude.init) }

    private var drawing: DeviceDrawing? {
        guard state.has(.accelerometer) else { return nil }
        let panel = state.panel ?? .detect()
        if let attitude { return DeviceDrawing(roll: uprightRoll, lean: attitude.lean, panel: panel) }
        // Without samples, the daemon's words give the angles roughly.
        let turns = state.orientation?.quarterTurns ?? 0
        let lean: Double =
            switch state.tilt {
            case .faceUp, .faceDown: 90
            case .tiltedUp, .tiltedDown: 45
            case .vertical, nil: 0
            }
        return DeviceDrawing(roll: Double(turns) * 90, lean: lean, panel: panel)
    }

    private var figures: [String] {
        guard state.owner != nil else { return [] }
        let readings = state.shownKinds.map { $0.label.padded(to: 15) + state.text(of: $0) }
        guard let acceleration, let attitude else { return [""] + readings }
        let bars = ["x", "y", "z"].enumerated().map { axis, name in
            "\(name) \(Self.bar(acceleration[axis] / acceleration.length)) "
                + Self.figure(acceleration[axis], places: 2)
        }
        let roll =
            attitude.isFlat ? "none while it is flat" : Self.figure(attitude.roll) + " degrees clockwise"
        return [""] + readings + [""] + bars + [
            "", "Roll " + roll, "Lean " + Self.figure(attitude.lean) + " degrees back from upright",
        ]
    }

    private static func bar(_ fraction: Double) -> String {
        let length = min(Int(exactly: (abs(fraction) * Double(barReach)).rounded()) ?? 0, barReach)
        let side = String(repeating: "=", count: length).padded(to: barReach)
        let empty = "".padded(to: barReach)
        return fraction < 0
            ? "[\(String(side.reversed()).styled(.green))|\(empty)]" : "[\(empty)|\(side.styled(.green))]"
    }

    private static func figure(_ number: Double, places: Int = 0) -> String {
        let text = number.fixed(places)
        return "".padded(to: 4 + places - text.count) + text
    }
}
