import UprightDBus
import UprightLinux

/// Who decides whether the screen turns, and so which advice can work.
enum DesktopFamily: Equatable {
    /// On Wayland, mutter rotates only with a touch screen, and only in tablet mode.
    case gnome
    /// On X11, mutter rotates whenever there is a touch screen.
    case gnomeOnX11
    /// KWin rotates only in tablet mode, unless its display settings say otherwise.
    case plasma
    /// Another desktop that follows the sensor unaided.
    case selfRotating
    /// A desktop that needs `uprightctl autorotate`.
    case driven
    /// weston neither follows the sensor nor lets a program turn its screen.
    case weston
    case unknown

    /// - Parameter compositor: It identifies the desktops that set no name, such as cage and weston.
    init(_ session: DesktopSession, compositor: Compositor.Name? = nil) {
        // logind has the session's name, such as "gnome-xorg", "plasmawayland" or "ubuntu".
        func isNamed(_ starts: String...) -> Bool {
            session.names.contains { starts.contains(where: $0.lowercased().hasPrefix) }
        }
        let isX11 = session.kind == .x11 || session["XDG_SESSION_TYPE"] == "x11"
        if isNamed("weston") || compositor == .weston {
            self = .weston
        } else if session.isOnBareCompositor {
            self = .driven
        } else if isNamed("phosh", "x-cinnamon", "cinnamon", "pantheon") {
            // phosh also calls itself GNOME, so this comes first.
            self = .selfRotating
        } else if isNamed("gnome", "ubuntu") {
            self = isX11 ? .gnomeOnX11 : .gnome
        } else if isNamed("kde", "plasma") {
            self = isX11 ? .driven : .plasma
        } else {
            self = session.names.isEmpty && compositor == nil ? .unknown : .driven
        }
    }
}

extension DesktopSession {
    /// The session in use. sudo drops `XDG_CURRENT_DESKTOP` and SSH never sets it, so this tries the
    /// parent processes, then the claimants, then logind.
    static func inUse(claimants: [ClientProcess], connection: Connection?) -> DesktopSession {
        let others = ProcessRecord(id: "self").ancestors + claimants.compactMap(\.record)
        let sessions = [DesktopSession()] + others.map { DesktopSession(environment: $0.environment) }
        if let named = sessions.first(where: { !$0.names.isEmpty }) { return named }
        let properties = connection?.activeSession() ?? [:]
        let variables = ["XDG_CURRENT_DESKTOP": "Desktop", "XDG_SESSION_TYPE": "Type"].compactMapValues {
            properties[$0]?.asString
        }
        return DesktopSession { variables[$0] }
    }
}
