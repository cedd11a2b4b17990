import FoundationEssentials
import OrientationCore
import UprightLinux
import UprightText

/// What is to change about one output. Nil leaves that as it is.
struct DisplayChange {
    var name: String
    var orientation: SensorOrientation?
    /// Only its origin counts.
    var position: Rect?
}

/// A display server, driven through its own command-line tool.
protocol Desktop: AnyObject {
    func displays() throws(CommandError) -> [Display]
    /// The outputs are those of the latest `displays()`.
    func apply(_ changes: [DisplayChange]) throws(CommandError)
    /// Has the touch screens and pens that lie on the panels follow them.
    ///
    /// - Parameter devices: Those that udev knows.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(CommandError)
    /// Connects to what tells of changes to outputs and input devices. Nil stands for a source that is not there.
    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?]
}

/// Calls a handler when something may have changed, and when it closes.
protocol EventSource: AnyObject {
    var isOpen: Bool { get }
}

extension Desktop {
    /// Runs a tool that answers in JSON.
    func decode<Answer: Decodable>(_ type: Answer.Type, from command: [String]) throws(CommandError) -> Answer
    {
        let reply = try Program.run(command)
        let decoder = JSONDecoder()
        decoder.keyDecodingStrategy = .convertFromSnakeCase
        guard let answer = try? decoder.decode(type, from: Data(reply.utf8)) else {
            throw .failed("\(command[0])'s answer is not understood: \(reply.quoted).")
        }
        return answer
    }
}

/// The values of `--desktop`.
enum DesktopKind: String, CaseIterable {
    case sway, hyprland, wlroots, x11
    /// Only the hook runs.
    case none

    /// Desktops that follow the sensor unaided, as `XDG_CURRENT_DESKTOP` names them.
    private static let selfRotating: [String] = ["gnome", "kde", "phosh", "x-cinnamon", "pantheon"]

    static func detect(environment: (String) -> String? = Process.environment) throws(CommandError) -> Self {
        func isSet(_ name: String) -> Bool { environment(name)?.isEmpty == false }
        let names = (environment("XDG_CURRENT_DESKTOP") ?? "").split(separator: ":")
        // systemd's user manager can still hold the variables of an earlier session.
        if isSet("SWAYSOCK"), !names.contains("Hyprland") { return .sway }
        let isWayland = isSet("WAYLAND_DISPLAY") || environment("XDG_SESSION_TYPE") == "wayland"
        // Plasma rotates only on Wayland.
        let rotating = isWayland ? selfRotating : selfRotating.filter { $0 != "kde" }
        if let name = names.first(where: { rotating.contains($0.lowercased()) }) {
            throw .failed(
                "\(name) turns the screen by itself. If it does not, run 'uprightctl doctor', "
                    + "or overrule this with --desktop.")
        }
        if isSet(Hyprland.instanceVariable) { return .hyprland }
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
        case .hyprland: Hyprland()
        case .wlroots: Wlroots()
        case .x11: X11()
        case .none: nil
        }
    }
}

extension SensorOrientation {
    /// - Parameter words: A tool's names for normal, left-up, bottom-up and right-up, which may follow "flipped-".
    init(word: some StringProtocol, in words: [String]) {
        self.init(quarterTurns: words.firstIndex(where: word.hasSuffix) ?? 0)
    }
}
