/// The protocols by which a screen is turned, which are the values of `--desktop`.
enum DesktopKind: String, CaseIterable {
    case sway, hyprland, niri, wlroots, x11
    /// Only the hook runs.
    case none

    static func detect(in session: DesktopSession) throws(CommandError) -> DesktopKind {
        if let name = session.selfRotatingName {
            throw .failed(
                "\(name) turns the screen by itself. If it does not, run 'uprightctl doctor', "
                    + "or overrule this with --desktop.")
        }
        guard let kind = session.kind else {
            throw .failed(
                "no desktop found: none of SWAYSOCK, WAYLAND_DISPLAY and DISPLAY is set. Run this inside the "
                    + "desktop, without sudo. A user unit needs 'systemctl --user import-environment' first.")
        }
        return kind
    }

    func open(in session: DesktopSession) throws(DesktopError) -> (any Desktop)? {
        switch self {
        case .sway: Sway(in: session)
        case .hyprland: Hyprland(in: session)
        case .niri: try Wlroots(in: session, niri: NiriSocket(in: session))
        case .wlroots: try Wlroots(in: session)
        case .x11: try X11(in: session)
        case .none: nil
        }
    }
}
