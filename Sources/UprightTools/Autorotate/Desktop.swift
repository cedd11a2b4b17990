import OrientationCore
import UprightLinux
import UprightText

/// A screen, as a desktop lists it.
struct Display: Equatable {
    var name: String
    var isOn: Bool
    /// The edge at which the picture's top lies, if the desktop says.
    var orientation: SensorOrientation?

    var isBuiltIn: Bool { BuiltInDisplay.isBuiltIn(connector: name) }

    /// The one of this name. Without a name, the built-in panel, or the only screen there is.
    static func choose(_ name: String?, among displays: [Display]) throws(CommandError) -> Display {
        let names = displays.map(\.name.quoted).alternatives
        guard !displays.isEmpty else { throw .failed("the desktop has no output.") }
        if let name {
            if let display = displays.first(where: { $0.name == name }) { return display }
            throw .failed("there is no output \(name.quoted). Choose from \(names).")
        }
        let panels = displays.filter(\.isBuiltIn)
        if let panel = panels.first(where: \.isOn) ?? panels.first { return panel }
        guard displays.count > 1 else { return displays[0] }
        throw .failed("no output is a built-in panel. Choose \(names) with --output.")
    }
}

/// A display server, driven through its own command-line tool.
protocol Desktop: AnyObject {
    func displays() throws(CommandError) -> [Display]
    func turn(_ display: Display, to orientation: SensorOrientation) throws(CommandError)
    /// Has the touch screens and pens that lie on a display follow it.
    ///
    /// - Parameter devices: Those that udev knows, each with whether it lies on the display.
    func map(_ devices: [(device: TouchDevice, isOnDisplay: Bool)], to display: Display) throws(CommandError)
    /// Its input devices, if more can come unannounced and then need mapping.
    func inputDeviceIDs() -> [String]?
}

extension Desktop {
    func inputDeviceIDs() -> [String]? { nil }
}

/// The values of `--desktop`.
enum DesktopKind: String, CaseIterable {
    case sway, wlroots, x11
    /// Only the hook runs.
    case none

    /// Desktops that follow the sensor unaided, as `XDG_CURRENT_DESKTOP` names them.
    private static let selfRotating: [String] = ["gnome", "kde", "phosh", "x-cinnamon", "pantheon"]

    static func detect(environment: (String) -> String? = Process.environment) throws(CommandError) -> Self {
        func isSet(_ name: String) -> Bool { environment(name)?.isEmpty == false }
        if isSet("SWAYSOCK") { return .sway }
        let names = (environment("XDG_CURRENT_DESKTOP") ?? "").split(separator: ":")
        if let name = names.first(where: { selfRotating.contains($0.lowercased()) }) {
            throw .failed(
                "\(name) turns the screen by itself. If it does not, run 'uprightctl doctor', "
                    + "or overrule this with --desktop.")
        }
        // Wayland first: its sessions have a DISPLAY too, for Xwayland.
        if isSet("WAYLAND_DISPLAY") { return .wlroots }
        if isSet("DISPLAY") { return .x11 }
        throw .failed(
            "no desktop found: none of SWAYSOCK, WAYLAND_DISPLAY and DISPLAY is set. Run this inside the "
                + "desktop, without sudo. A user unit needs 'systemctl --user import-environment' first.")
    }

    func open() -> (any Desktop)? {
        switch self {
        case .sway: Sway()
        case .wlroots: Wlroots()
        case .x11: X11()
        case .none: nil
        }
    }
}

extension SensorOrientation {
    /// - Parameter words: A tool's names for normal, left-up, bottom-up and right-up.
    init(word: some StringProtocol, in words: [String]) {
        self.init(quarterTurns: words.firstIndex { $0 == word } ?? 0)
    }
}
