import OrientationCore
import UprightText

/// An X server, through `xrandr` and `xinput`.
final class X11: Desktop {
    private static let rotations: [String] = ["normal", "left", "inverted", "right"]

    func displays() throws(CommandError) -> [Display] {
        // Without --current the server probes its connectors, which stalls the picture.
        Self.displays(in: try Program.run(["xrandr", "--current"]))
    }

    /// Reads lines such as "eDP-1 connected primary 1080x1920+0+0 left (normal left inverted right) 293mm x 165mm".
    static func displays(in listing: String) -> [Display] {
        listing.split(separator: "\n").filter { $0.first?.isWhitespace == false }.compactMap { line in
            let words = line.split(separator: " ", omittingEmptySubsequences: false)
            guard let state = words.lastIndex(of: "connected"), state > 0 else { return nil }
            let mode = words[state...].prefix { !$0.hasPrefix("(") }.drop { !$0.contains("+") }
            return Display(
                name: words[..<state].joined(separator: " "), isOn: !mode.isEmpty,
                orientation: SensorOrientation(word: mode.dropFirst().first ?? "", in: rotations))
        }
    }

    func turn(_ display: Display, to orientation: SensorOrientation) throws(CommandError) {
        try Program.run([
            "xrandr", "--output", display.name, "--rotate", Self.rotations[orientation.quarterTurns],
        ])
    }

    /// Devices go by their numbers and event nodes, so their names never come into it.
    func map(_ devices: [(device: TouchDevice, isOnDisplay: Bool)], to display: Display) throws(CommandError)
    {
        let nodes = devices.filter(\.isOnDisplay).map(\.device.node)
        guard !nodes.isEmpty else { return }
        for id in try deviceNumbers() {
            // A device can go at any time, and a touch screen's keyboard half has no matrix.
            guard let lines = try? Program.run(["xinput", "list-props", id]).split(separator: "\n"),
                lines.contains(where: { $0.hasPrefix("\tCoordinate Transformation Matrix (") }),
                let node = lines.last(where: { $0.hasPrefix("\tDevice Node (") })?.split(separator: "\"")
                    .last,
                nodes.contains(String(node))
            else { continue }
            try Program.run(["xinput", "map-to-output", id, display.name])
        }
    }

    /// X adds a pen only when it first comes near, with no mapping and no udev event.
    func inputDeviceIDs() -> [String]? {
        try? deviceNumbers()
    }

    private func deviceNumbers() throws(CommandError) -> [String] {
        try Program.run(["xinput", "list", "--id-only"]).split(separator: "\n")
            .compactMap { $0.split(separator: " ").last.flatMap { Int($0) } }.map { String($0) }
    }
}
