import OrientationCore
import UprightLinux
import UprightText

/// An X server, through `xrandr` and `xinput`.
final class X11: Desktop {
    private static let rotations: [String] = ["normal", "left", "inverted", "right"]
    private static let matrixProperty: String = "Coordinate Transformation Matrix"
    /// Left on a device for later runs: the matrix that was set, and the calibration in it.
    private static let recordProperty: String = "Upright Mapping"

    /// The matrix that maps a device onto each output that is on.
    private(set) var outputs: [(name: String, mapping: TouchMatrix)] = []
    private var earlierOutputs: [(name: String, mapping: TouchMatrix)] = []
    /// By each device's name and event node, since X reuses its numbers.
    private var mappings: [[Substring]: TouchMapping] = [:]
    private var firstOrientation: SensorOrientation?

    func displays() throws(CommandError) -> [Display] {
        // Without --current the server probes its connectors, which stalls the picture.
        read(try Program.run(["xrandr", "--current"]))
    }

    /// Reads lines such as "eDP-1 connected primary 1080x1920+0+0 left X axis (normal left ...) 293mm x 165mm".
    func read(_ listing: String) -> [Display] {
        var listed: [(display: Display, turn: TouchMatrix)] = []
        for line in listing.split(separator: "\n") where line.first?.isWhitespace == false {
            let words = line.split(separator: " ", omittingEmptySubsequences: false)
            guard let state = words.lastIndex(of: "connected"), state > 0 else { continue }
            let mode = words[state...].prefix { !$0.hasPrefix("(") }.drop { !$0.contains("+") }
            let numbers = (mode.first ?? "").split { $0 == "x" || $0 == "+" }.map { Double($0) }
            let orientation = SensorOrientation(word: mode.dropFirst().first ?? "", in: Self.rotations)
            let display = Display(
                name: words[..<state].joined(separator: " "), isOn: !mode.isEmpty, orientation: orientation,
                frame: Rect(Array(numbers.dropFirst(2) + numbers.prefix(2))))
            let reflection: TouchMatrix =
                (mode.contains("X") ? .reflectionInX : .identity)
                * (mode.contains("Y") ? .reflectionInY : .identity)
            listed.append((display, reflection * TouchMatrix(quarterTurns: orientation.quarterTurns)))
        }
        let frames = listed.compactMap(\.display.frame)
        let (width, height) = (frames.map(\.maxX).max() ?? 1, frames.map(\.maxY).max() ?? 1)
        outputs = listed.compactMap { display, turn in
            display.frame.map {
                (display.name, TouchMatrix(frame: $0, screenWidth: width, screenHeight: height) * turn)
            }
        }
        return listed.map(\.display)
    }

    func apply(_ changes: [DisplayChange]) throws(CommandError) {
        var command = ["xrandr"]
        for change in changes {
            command += ["--output", change.name]
            if let turn = change.orientation { command += ["--rotate", Self.rotations[turn.quarterTurns]] }
            if let position = change.position { command += ["--pos", "\(position.x)x\(position.y)"] }
        }
        try Program.run(command)
    }

    /// A matrix is relative to the whole screen, so a device that is mapped to another output needs a new one too.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(CommandError) {
        defer { earlierOutputs = outputs }
        guard let panel = panels.first(where: \.isOn) else { return }
        firstOrientation = firstOrientation ?? panel.orientation
        guard devices.contains(where: \.isDirect) else { return }
        for id in try deviceNumbers() {
            // A device can go at any time, and a touch screen's keyboard half has no matrix.
            guard let lines = try properties(of: id),
                let matrix = TouchMatrix(Self.numbers(Self.matrixProperty, in: lines)),
                let node = Self.value("Device Node", in: lines)?.split(separator: "\"").last,
                let device = devices.first(where: { $0.isDirect && $0.node == node })
            else { continue }
            var earlier = Self.record(in: lines) ?? mappings[[lines[0], node]]
            earlier?.output = mappings[[lines[0], node]]?.output
            var mapping = TouchMapping(
                matrix, earlier: earlier, outputs: earlierOutputs + outputs,
                firstTurns: firstOrientation?.quarterTurns ?? 0)
            // Of two panels, only the owner knows which one a device lies on.
            let isPlaced = displays.contains { $0.name == mapping.output && $0.isBuiltIn && panel.isBuiltIn }
            if device.lies(on: panel, among: displays), !isPlaced { mapping.output = panel.name }
            guard let output = outputs.first(where: { $0.name == mapping.output }) else { continue }
            let wanted = output.mapping * mapping.calibration
            if !wanted.isClose(to: matrix) || earlier?.applied.isClose(to: matrix) == false {
                try set(Self.recordProperty, of: id, to: wanted.numbers + mapping.calibration.numbers)
                try set(Self.matrixProperty, of: id, to: wanted.numbers)
                mapping.applied = wanted
            }
            mappings[[lines[0], node]] = mapping
        }
    }

    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        [X11Events(on: loop, onChange: onChange)]
    }

    // MARK: Device properties

    /// Devices go by their numbers, so their names never reach a command.
    private func deviceNumbers() throws(CommandError) -> [String] {
        try Program.run(["xinput", "list", "--id-only"]).split(separator: "\n")
            .compactMap { $0.split(separator: " ").last.flatMap { Int($0) } }.map { String($0) }
    }

    private func properties(of id: String) throws(CommandError) -> [Substring]? {
        do {
            return try Program.run(["xinput", "list-props", id]).split(separator: "\n")
        } catch {
            guard error.isTimeout else { return nil }
            throw error
        }
    }

    private func set(_ property: String, of id: String, to numbers: [Double]) throws(CommandError) {
        try Program.run(["xinput", "set-prop", id, "--type=float", property] + numbers.map { String($0) })
    }

    /// From a line such as "\tDevice Node (280):\t...".
    private static func value(_ property: String, in lines: [Substring]) -> Substring? {
        lines.last { $0.hasPrefix("\t\(property) (") }?.split(separator: "\t").last
    }

    private static func numbers(_ property: String, in lines: [Substring]) -> [Double] {
        (value(property, in: lines) ?? "").split { $0 == "," || $0 == " " }.compactMap { Double($0) }
    }

    private static func record(in lines: [Substring]) -> TouchMapping? {
        let numbers = numbers(recordProperty, in: lines)
        guard let applied = TouchMatrix(numbers.prefix(9)),
            let calibration = TouchMatrix(numbers.dropFirst(9))
        else { return nil }
        return TouchMapping(calibration: calibration, applied: applied)
    }
}
