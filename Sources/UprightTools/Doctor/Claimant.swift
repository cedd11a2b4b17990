/// A program that claims the accelerometer.
struct Claimant: Equatable {
    /// Programs that show or log readings, by the start of their names.
    private static let viewers: [String] = [
        "monitor-sensor", "upright-grid", "waybar", "polybar", "i3status", "i3blocks", "yambar", "ironbar",
        "eww", "conky", "gdbus", "busctl", "d-spy", "d-feet", "qdbus",
    ]

    let process: ClientProcess
    /// Its command line, which stays out of the output.
    let arguments: [String]
    /// Whether it claims only through `org.upright.Rotation1`, as no desktop does.
    var isApp: Bool = false

    /// Whether it is known not to turn a screen. An unknown program may be any compositor.
    var onlyWatches: Bool {
        guard let name = process.processName else { return isApp }
        guard name == "uprightctl" else { return isApp || Self.viewers.contains(where: name.hasPrefix) }
        return !arguments.isEmpty && !arguments.contains("autorotate")
    }
}
