import UprightLinux

/// A graphical session, as the environment of a program inside it describes it.
struct DesktopSession {
    /// Desktops that follow the sensor unaided, as `XDG_CURRENT_DESKTOP` names them.
    private static let selfRotating: [String] = ["gnome", "kde", "phosh", "x-cinnamon", "pantheon"]

    var environment: (String) -> String? = Process.environment

    /// A variable, unless it is empty.
    subscript(name: String) -> String? {
        environment(name).flatMap { $0.isEmpty ? nil : $0 }
    }

    /// The names in `XDG_CURRENT_DESKTOP`.
    var names: [String] {
        (self["XDG_CURRENT_DESKTOP"] ?? "").split(separator: ":").map(String.init)
    }

    private var isWayland: Bool { self["WAYLAND_DISPLAY"] != nil || self["XDG_SESSION_TYPE"] == "wayland" }

    /// The desktop's name, if it follows the sensor unaided.
    var selfRotatingName: String? {
        guard kind != .sway else { return nil }
        // Plasma rotates only on Wayland.
        let rotating = isWayland ? Self.selfRotating : Self.selfRotating.filter { $0 != "kde" }
        guard let name = names.first(where: { rotating.contains($0.lowercased()) }) else { return nil }
        return isOnBareCompositor ? nil : name
    }

    /// Whether one of the known compositors draws it. Owners add GNOME or KDE to its names for their apps' sake.
    var isOnBareCompositor: Bool {
        names.contains { Compositor.Name(rawValue: $0.lowercased()) != nil }
            // Budgie calls itself GNOME too, but on Wayland it runs on labwc or the like.
            || isWayland && names.contains { $0.lowercased().hasPrefix("budgie") }
            || waylandSocket != nil && Compositor(of: self).processID != nil
    }

    /// The protocol to speak, or nil outside a desktop.
    var kind: DesktopKind? {
        let sockets: [(kind: DesktopKind, variable: String)] = [
            (.sway, "SWAYSOCK"), (.hyprland, "HYPRLAND_INSTANCE_SIGNATURE"), (.niri, "NIRI_SOCKET"),
        ]
        let offered = sockets.filter { self[$0.variable] != nil }.map(\.kind)
        // systemd's user manager can still hold the variables of an earlier session.
        let named = offered.first { kind in names.contains { $0.lowercased() == kind.rawValue } }
        if let named { return named }
        let isOther = names.contains { Compositor.Name(rawValue: $0.lowercased()) != nil }
        if let kind = offered.first, !isOther { return kind }
        // Wayland first: its sessions have a DISPLAY too, for Xwayland.
        if self["WAYLAND_DISPLAY"] != nil { return .wlroots }
        return self["DISPLAY"] == nil ? nil : .x11
    }

    /// One of the XDG base directories, or its default under the home folder.
    func folder(_ variable: String, or standard: String) -> String {
        self[variable].flatMap { $0.hasPrefix("/") ? $0 : nil } ?? "\(self["HOME"] ?? "")/\(standard)"
    }

    var waylandSocket: String? {
        self["WAYLAND_DISPLAY"].map { $0.hasPrefix("/") ? $0 : "\(self["XDG_RUNTIME_DIR"] ?? "")/\($0)" }
    }

    /// The outputs, each with the transform that is in force.
    ///
    /// Any Wayland compositor can list them, also one that lets no program turn them.
    func displays() throws(DesktopError) -> [Display] {
        guard let kind else { throw .failed("this does not run inside a desktop.") }
        if kind == .wlroots { return try WaylandOutputs(in: self).displays() }
        return try kind.open(in: self)?.displays() ?? []
    }
}
