import Testing

@testable import UprightTools

struct DesktopTests {
    private let panel: Display = Display(
        name: "eDP-1", isOn: true, orientation: .leftUp, frame: Rect(x: 0, y: 0, width: 1080, height: 1920))
    private let monitor: Display = Display(
        name: "HDMI-1", isOn: true, orientation: .normal,
        frame: Rect(x: 1080, y: 0, width: 1920, height: 1080))

    @Test(arguments: [
        (
            ["SWAYSOCK": "s", "WAYLAND_DISPLAY": "w", "XDG_CURRENT_DESKTOP": "GNOME"],
            DesktopKind?.some(.sway)
        ),
        (["SWAYSOCK": "", "WAYLAND_DISPLAY": "w", "DISPLAY": ":0"], .wlroots),
        (["DISPLAY": ":0", "XDG_CURRENT_DESKTOP": "XFCE"], .x11),
        (["DISPLAY": ":0", "XDG_CURRENT_DESKTOP": "KDE"], .x11),
        (["DISPLAY": ":0", "WAYLAND_DISPLAY": "w", "XDG_CURRENT_DESKTOP": "KDE"], nil),
        (["HYPRLAND_INSTANCE_SIGNATURE": "h", "WAYLAND_DISPLAY": "w"], .hyprland),
        (
            ["HYPRLAND_INSTANCE_SIGNATURE": "h", "SWAYSOCK": "s", "XDG_CURRENT_DESKTOP": "Hyprland"],
            .hyprland
        ),
        ([:], nil),
    ])
    func theDesktopIsDetected(environment: [String: String], kind: DesktopKind?) {
        #expect((try? DesktopKind.detect { environment[$0] }) == kind)
    }

    @Test func aMonitorIsNotTurnedInPlaceOfAPanelThatIsOffOrGone() throws {
        let closed = Display(name: "eDP-1", isOn: false)
        var choice = PanelChoice(output: nil)
        #expect(try choice.panels(among: [monitor, closed]) == [closed])
        #expect((try? choice.panels(among: [monitor])) == nil)
        choice = PanelChoice(output: "HDMI-1")
        #expect(try choice.panels(among: [panel, monitor]) == [monitor])
    }

    @Test func aLoneOutputGoesOnTurningWhenASecondComes() throws {
        var choice = PanelChoice(output: nil)
        #expect(try choice.panels(among: [monitor]) == [monitor])
        #expect(try choice.panels(among: [Display(name: "DP-1", isOn: true), monitor]) == [monitor])
    }

    @Test func anExternalTouchScreenStaysWithItsMonitor() {
        let external = TouchDevice(name: "", node: "", isDirect: true, isExternal: true)
        #expect(!external.lies(on: panel, among: [panel, monitor]))
        #expect(external.lies(on: monitor, among: [panel, monitor]))
        #expect(external.lies(on: panel, among: [panel]))
    }

    @Test func xrandrsListingIsRead() {
        let listing = """
            Screen 0: minimum 320 x 200, current 3000 x 1920, maximum 16384 x 16384
            eDP-1 connected primary 1080x1920+0+0 left (normal left inverted right x axis y axis) 293mm x 165mm
               1920x1080     60.05*+
            DP-1 disconnected (normal left inverted right x axis y axis)
            HDMI-1 connected 1920x1080+1080+0 (normal left inverted right x axis y axis) 527mm x 296mm
            $(a b); c connected (normal left inverted right x axis y axis)
            """
        #expect(
            X11().read(listing) == [
                panel, monitor, Display(name: "$(a b); c", isOn: false, orientation: .normal),
            ])
    }

    @Test func wlrRandrsListingIsRead() {
        let listing = """
            eDP-1 "Maker Panel (eDP-1)"
              Physical size: 290x170 mm
              Enabled: yes
              Modes:
                3840x2160 px, 60.000000 Hz
                2560x1440 px, 60.049000 Hz (preferred, current)
              Position: 0,0
              Transform: 90
              Scale: 1.333333
            DP-1 "Maker Monitor (DP-1)"
              Enabled: no
              Modes:
                1920x1080 px, 60.000000 Hz (preferred)
            """
        #expect(Wlroots().read(listing) == [panel, Display(name: "DP-1", isOn: false)])
    }

    @Test(arguments: [
        ("eDP-1", #""eDP-1""#), ("a; exit", #""a; exit""#), (#"10" pen"#, #"'10" pen'"#), ("$a", #""$$a""#),
        (#"'";exit"#, nil), (#"a\"#, nil), ("a\nexit", nil), ("*", nil), ("\"\u{301}';exit", nil),
    ])
    func aNameIsOneWordToSwayOrIsRefused(name: String, word: String?) {
        #expect((try? Sway.word(name)) == word)
    }

    @Test(arguments: [
        (2560.0, 1600.0, 1.33, 4.0 / 3), (2256.0, 1504.0, 1.57, 47.0 / 30), (1920.0, 1080.0, 1.5, 1.5),
    ])
    func hyprlandsRoundedScaleIsRestored(width: Double, height: Double, listed: Double, exact: Double) {
        let monitor = Hyprland.Monitor(name: "", width: width, height: height, scale: listed)
        #expect(abs(monitor.exactScale - exact) < 1e-9)
    }

    @Test func aNameIsOneStringToLua() {
        #expect(Hyprland.lua("a1'/;\\é") == #"'a1\039\047\059\092\195\169'"#)
    }
}
