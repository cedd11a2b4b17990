import UprightCommandLine
import UprightLinux
import UprightText

extension Option {
    static let output: Option = Option(
        "output", value: "NAME", help: "Turn this output; may be given more than once")
    fileprivate static let desktop: Option = Option(
        "desktop", value: "KIND", choices: DesktopKind.allCases.map(\.rawValue),
        help: "sway, hyprland, niri, wlroots, x11, or none")
    static let tabletModeOnly: Option = Option(
        "tablet-mode-only", help: "Turn only in tablet mode")
    fileprivate static let once: Option = Option(
        "once", help: "Turn once, to how the device is held, and exit")
    static let exec: Option = Option(
        "exec", value: "COMMAND", help: "Run this after each turn, lock, unlock and fold")
}

extension Command {
    static let autorotate: Command = Command(
        name: "autorotate", summary: "Turn the screen on sway, Hyprland, niri, wlroots and X11",
        details: """
            It detects the desktop, has touch screen and pen follow, and obeys the lock and
            restrictions. It waits for the daemon, and carries on when that restarts.
            COMMAND gets UPRIGHT_ORIENTATION (normal, left-up, bottom-up or right-up),
            UPRIGHT_TRANSFORM (0 to 3, in that order), UPRIGHT_OUTPUT, and UPRIGHT_LOCKED
            and UPRIGHT_TABLET_MODE (0 or 1).
            """,
        options: [.output, .desktop, .tabletModeOnly, .once, .exec, .session],
        example: #"uprightctl autorotate --exec 'notify-send "$UPRIGHT_ORIENTATION"'"#
    ) { arguments throws(CommandError) in
        Output.neverWaitForReader()
        // Not on the loop, which is blocked while a frozen desktop is waited for.
        if !arguments.has(.once) { UnixSignal.exitQuietly(on: UnixSignal.stops) }
        let session = DesktopSession()
        let kind =
            if let named = arguments[.desktop].flatMap(DesktopKind.init) { named } else {
                try DesktopKind.detect(in: session)
            }
        let daemon = try DaemonConnection(arguments)
        let desktop: (any Desktop)?
        do throws(DesktopError) {
            desktop = try kind.open(in: session)
        } catch {
            throw CommandError(error)
        }
        let rotator = try OutputRotator(desktop: desktop, outputs: arguments.all(.output), daemon: daemon)
        var hook: Hook?
        if let command = arguments[.exec] { hook = try Hook(command, on: daemon) }
        let autorotator = try Autorotator(
            turning: rotator, onlyInTabletMode: arguments.has(.tabletModeOnly), hook: hook, daemon: daemon)
        guard arguments.has(.once) else {
            try autorotator.run()
            return 0
        }
        try autorotator.runOnce()
        try daemon.run { hook?.isRunning != true }
        return rotator.obstacle != nil || hook?.hasFailed == true ? 1 : 0
    }
}
