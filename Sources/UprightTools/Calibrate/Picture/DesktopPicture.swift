import OrientationCore
import UprightLinux
import UprightText

/// The picture of the desktop that this process's variables name.
enum DesktopPicture {
    /// A connected output, as a desktop lists it.
    struct Output: Equatable {
        enum State: Equatable {
            case off
            case mirrored
            case showing(topEdge: SensorOrientation)
        }

        let name: String
        let state: State
    }

    static func topEdge() throws(CommandError) -> SensorOrientation {
        let names = (Process.environment("XDG_CURRENT_DESKTOP") ?? "").lowercased().split(separator: ":")
        if names.contains("kde") { return try topEdge(among: KScreenOutputs.list()) }
        // phosh also calls itself GNOME, but its compositor is built on wlroots.
        let isMutter = names.contains("pantheon") || names.contains("gnome") && !names.contains("phosh")
        return try topEdge(among: isMutter ? MutterOutputs.list() : outputsOfOtherDesktop())
    }

    /// Goes by the built-in panel, or else by the only output.
    static func topEdge(among outputs: [Output]) throws(CommandError) -> SensorOrientation {
        let panels =
            outputs.count == 1 ? outputs : outputs.filter { BuiltInDisplay.isBuiltIn(connector: $0.name) }
        guard let panel = panels.first else {
            throw .failed("none of the desktop's outputs is a built-in panel.")
        }
        guard panels.allSatisfy({ $0.state == panel.state }) else {
            throw .failed("the built-in panels are not turned the same way.")
        }
        switch panel.state {
        case .off: throw .failed("the panel \(panel.name.quoted) is switched off.")
        case .mirrored: throw .failed("the picture on \(panel.name.quoted) is a mirror image.")
        case .showing(let edge): return edge
        }
    }

    /// The outputs of sway, Hyprland, other wlroots compositors and X11, as `autorotate` lists them.
    private static func outputsOfOtherDesktop() throws(CommandError) -> [Output] {
        // Detection refuses the desktops that turn their screens by themselves, but those can still be asked.
        let kind =
            (try? DesktopKind.detect()) ?? (Process.environment("WAYLAND_DISPLAY") == nil ? .x11 : .wlroots)
        var outputs: [Output] = []
        for display in try kind.open()?.displays() ?? [] {
            let edge = display.isOn ? display.orientation : nil
            outputs.append(Output(name: display.name, state: edge.map { .showing(topEdge: $0) } ?? .off))
        }
        return outputs
    }
}
