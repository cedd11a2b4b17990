import OrientationCore
import UprightLinux
import UprightText

/// A compositor with wlroots' output management, through `wlr-randr`.
final class Wlroots: Desktop {
    private static let transforms: [String] = ["normal", "90", "180", "270"]

    /// Outputs with no modes, such as virtual ones. sway 1.7 lists them as off while they are on, and
    /// wlr-randr, which sends back the whole list, would make that true.
    private var modeless: [String] = []

    func displays() throws(CommandError) -> [Display] {
        read(try Program.run(["wlr-randr"]))
    }

    /// Reads the plain listing, since versions before 0.4 write no JSON.
    func read(_ listing: String) -> [Display] {
        var blocks: [(name: String, lines: [[Substring]])] = []
        for line in listing.split(separator: "\n") {
            let words = line.split(separator: " ")
            if !line.hasPrefix(" ") {
                blocks.append((String(words[0]), []))
            } else if !blocks.isEmpty, !words.isEmpty {
                blocks[blocks.count - 1].lines.append(words)
            }
        }
        modeless = []
        return blocks.compactMap { name, lines in
            func value(_ key: Substring) -> Substring? { lines.first { $0[0] == key }?.last }
            guard let enabled = value("Enabled:") else { return nil }
            let isModeless = enabled != "yes" && value("0x0") != nil
            if isModeless { modeless.append(name) }
            let orientation = value("Transform:").map { SensorOrientation(word: $0, in: Self.transforms) }
            let scale = value("Scale:").flatMap { Double($0) } ?? 1
            let mode = lines.first { $0.last?.hasSuffix("current)") == true }?[0] ?? ""
            // wlroots rounds down, and the scale is printed with too few digits for an exact result.
            let size = mode.split(separator: "x").map { Double($0).map { $0 / scale + 0.01 } }
            let origin = (value("Position:") ?? "").split(separator: ",").map { Double($0) }
            return Display(
                name: name, isOn: enabled == "yes" || isModeless, orientation: orientation,
                frame: Rect(origin + size)?.turned(orientation?.quarterTurns ?? 0))
        }
    }

    func apply(_ changes: [DisplayChange]) throws(CommandError) {
        var command = ["wlr-randr"] + modeless.flatMap { ["--output", $0, "--on"] }
        for change in changes {
            command += ["--output", change.name]
            if let turn = change.orientation {
                command += ["--transform", Self.transforms[turn.quarterTurns]]
            }
            if let position = change.position { command += ["--pos", "\(position.x),\(position.y)"] }
        }
        try Program.run(command)
    }

    /// No protocol does this. wlroots turns a device with the output that the compositor has mapped it to.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) {}

    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        [WaylandOutputEvents(on: loop, onChange: onChange)]
    }
}
