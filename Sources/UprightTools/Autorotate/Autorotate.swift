import UprightCommandLine
import UprightText

extension Option {
    fileprivate static let output: Option = Option(
        "output", value: "NAME", help: "Turn this, not the built-in panel")
    fileprivate static let desktop: Option = Option(
        "desktop", value: "KIND", choices: DesktopKind.allCases.map(\.rawValue),
        help: "sway, hyprland, wlroots, x11, or none")
    fileprivate static let tabletModeOnly: Option = Option(
        "tablet-mode-only", help: "Turn only in tablet mode")
    fileprivate static let once: Option = Option(
        "once", help: "Turn once, to how the device is held, and exit")
    fileprivate static let exec: Option = Option(
        "exec", value: "COMMAND", help: "Run this after each turn, lock and unlock")
}

extension Command {
    static let autorotate: Command = Command(
        name: "autorotate", summary: "Turn the screen on sway, Hyprland, wlroots and X11",
        details: """
            It detects the desktop, has touch screen and pen follow, and obeys the lock and
            restrictions. It waits for the daemon, and carries on when that restarts.
            COMMAND gets UPRIGHT_ORIENTATION (normal, left-up, bottom-up or right-up),
            UPRIGHT_TRANSFORM (0 to 3, in that order), UPRIGHT_OUTPUT and UPRIGHT_LOCKED
            (0 or 1).
            """,
        options: [.output, .desktop, .tabletModeOnly, .once, .exec, .session],
        example: #"uprightctl autorotate --exec 'notify-send "$UPRIGHT_ORIENTATION"'"#
    ) { arguments throws(CommandError) in
        Output.neverWaitForReader()
        let kind =
            if let named = arguments[.desktop].flatMap(DesktopKind.init) { named } else {
                try DesktopKind.detect()
            }
        let daemon = try DaemonConnection(arguments)
        let rotator = try OutputRotator(desktop: kind.open(), output: arguments[.output], daemon: daemon)
        var hook: Hook?
        if let command = arguments[.exec] { hook = try Hook(command, on: daemon) }
        let tabletMode = arguments.has(.tabletModeOnly) ? try TabletMode(on: daemon.loop) : nil
        let autorotator = Autorotator(turning: rotator, onlyWhile: tabletMode, hook: hook, daemon: daemon)
        guard arguments.has(.once) else {
            try autorotator.run()
            return 0
        }
        try autorotator.runOnce()
        try daemon.run { hook?.isRunning != true }
        return rotator.obstacle != nil || hook?.hasFailed == true ? 1 : 0
    }
}
