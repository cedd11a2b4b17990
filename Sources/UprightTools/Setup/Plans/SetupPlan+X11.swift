import UprightLinux

extension SetupPlan {
    /// Desktops that start the programs in ~/.config/autostart, as `XDG_CURRENT_DESKTOP` names them.
    private static let autostarting: [String] = [
        "budgie", "deepin", "enlightenment", "kde", "lxde", "lxqt", "mate", "tde", "ukui", "unity", "xfce",
    ]

    var x11Start: Addition {
        if let name = session.names.first(where: { Self.autostarting.contains($0.lowercased()) }) {
            return autostartEntry(for: name)
        }
        let home = session["HOME"] ?? ""
        let i3Files = [configurationFolder + "/i3/config", home + "/.i3/config"]
        if session.names.contains("i3") || session["I3SOCK"] != nil,
            let path = i3Files.first(where: Files.exists)
        {
            return blockLanguageStart(
                in: ConfigurationFile(path: path), .sway, "exec --no-startup-id \(command.line)")
        }
        // startx runs .xinitrc alone. Else Debian's sessions read .xsessionrc, and other distributions' .xprofile.
        let usesStartx = session["XDG_SESSION_TYPE"] != "x11" && Files.exists(home + "/.xinitrc")
        let isDebian = Files.exists("/etc/X11/Xsession.d/40x11-common_xsessionrc")
        let file = ConfigurationFile(
            path: home + (usesStartx ? "/.xinitrc" : isDebian ? "/.xsessionrc" : "/.xprofile"))
        return startAddition(to: file, in: .shell, [command.line + " &"]) { $0.prepending($1) }
    }

    private func autostartEntry(for desktop: String) -> Addition {
        let file = ConfigurationFile(path: configurationFolder + "/autostart/upright-autorotate.desktop")
        let lines = [
            "[Desktop Entry]", "Type=Application", "Name=Screen rotation", "Exec=\(command.line)",
            "OnlyShowIn=\(desktop);",
        ]
        return startAddition(to: file, in: .desktopEntry, lines) { text, lines throws(SetupError) in
            guard text.statements().isEmpty else { throw SetupError("it holds another entry") }
            return text.appending(lines)
        }
    }
}
