import OrientationCore
import UprightLinux
import UprightText

/// The session in which the owner typed the command, even if sudo has hidden its variables.
struct UserSession {
    enum Kind {
        case desktop
        /// The kernel's own terminal.
        case console
        case remote
        case unknown
    }

    private static let displayVariables: [String] = [
        "WAYLAND_DISPLAY", "DISPLAY", "SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE", "NIRI_SOCKET",
    ]
    /// What else a program needs to reach the desktop. None is a secret, since they go on a command line.
    private static let otherVariables: [String] = [
        "DBUS_SESSION_BUS_ADDRESS", "HOME", "PATH", "XAUTHORITY", "XDG_CURRENT_DESKTOP", "XDG_RUNTIME_DIR",
        "XDG_SESSION_TYPE",
    ]
    /// Seconds for the user's own uprightctl, which may itself wait 10 for a program.
    private static let timeout: Double = 20

    /// Under sudo, the nearest process that still has the user's variables. That is usually sudo itself.
    private let sudo: ProcessRecord?

    init() {
        let isUnderSudo = Process.isRoot && Process.environment("SUDO_UID") != nil
        sudo =
            isUnderSudo
            ? ProcessRecord(id: "self").ancestors.first { $0.environment("SUDO_UID") == nil } : nil
    }

    var kind: Kind {
        // A DISPLAY that SSH forwards is another machine's.
        if variable("SSH_CONNECTION") != nil { return .remote }
        if Self.displayVariables.contains(where: { variable($0) != nil }) { return .desktop }
        return Process.environment("TERM") == "linux" ? .console : .unknown
    }

    /// Asks whatever draws this session's picture. An error's text is a clause that gives the cause.
    func pictureEdge() throws(CommandError) -> SensorOrientation {
        switch kind {
        case .desktop where sudo != nil: try askAsUser()
        case .desktop: try DesktopPicture.topEdge()
        case .console: try ConsolePicture.topEdge()
        case .remote:
            throw .failed("this is an SSH session. Run it in a terminal on the machine's own screen.")
        case .unknown:
            throw .failed(
                "this is neither a desktop nor the kernel's console. Run it there, as yourself or with sudo.")
        }
    }

    private func variable(_ name: String) -> String? {
        let value = if let sudo { sudo.environment(name) } else { Process.environment(name) }
        return value?.isEmpty == false ? value : nil
    }

    /// A session's bus turns root away, and root should not trust a user's variables. So the user asks.
    private func askAsUser() throws(CommandError) -> SensorOrientation {
        guard let user = Process.environment("SUDO_UID").flatMap({ UInt32($0) }),
            let group = Process.environment("SUDO_GID").flatMap({ UInt32($0) })
        else { throw .failed("sudo does not say who ran it.") }
        let names = Self.displayVariables + Self.otherVariables
        let settings = names.compactMap { name in variable(name).map { "\(name)=\($0)" } }
        let command =
            ["setpriv", "--reuid=\(user)", "--regid=\(group)", "--init-groups", "env", "--unset=SUDO_UID"]
            + settings + [Files.resolved("/proc/self/exe"), "calibrate", "--show-picture"]
        let answer = try Program.run(command, timeout: Self.timeout).trimmed
        guard let edge = SensorOrientation(rawValue: answer) else {
            throw .failed("the answer \(answer.quoted) from the user's session is not understood.")
        }
        return edge
    }
}
