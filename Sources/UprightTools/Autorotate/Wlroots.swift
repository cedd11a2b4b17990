import OrientationCore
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
        modeless = []
        var displays: [Display] = []
        var name: Substring?
        for line in listing.split(separator: "\n") {
            let words = line.split(separator: " ")
            if !line.hasPrefix(" ") {
                name = words.first
            } else if words.first == "Enabled:", let found = name {
                displays.append(Display(name: String(found), isOn: words.last == "yes"))
                name = nil
            } else if words.first == "Transform:", let last = displays.indices.last {
                displays[last].orientation = SensorOrientation(word: words.last ?? "", in: Self.transforms)
            } else if words.first == "0x0", let last = displays.indices.last, !displays[last].isOn {
                modeless.append(displays[last].name)
                displays[last].isOn = true
            }
        }
        return displays
    }

    func turn(_ display: Display, to orientation: SensorOrientation) throws(CommandError) {
        let turn = ["--output", display.name, "--transform", Self.transforms[orientation.quarterTurns]]
        try Program.run(["wlr-randr"] + modeless.flatMap { ["--output", $0, "--on"] } + turn)
    }

    /// No protocol does this. wlroots turns a device with the output that the compositor has mapped it to.
    func map(_ devices: [(device: TouchDevice, isOnDisplay: Bool)], to display: Display) {}
}
