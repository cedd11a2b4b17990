import Testing

@testable import UprightTools

struct DesktopTests {
    private let panel: Display = Display(name: "eDP-1", isOn: true, orientation: .leftUp)
    private let monitor: Display = Display(name: "HDMI-1", isOn: true, orientation: .normal)

    @Test(arguments: [
        (
            ["SWAYSOCK": "s", "WAYLAND_DISPLAY": "w", "XDG_CURRENT_DESKTOP": "GNOME"],
            DesktopKind?.some(.sway)
        ),
        (["SWAYSOCK": "", "WAYLAND_DISPLAY": "w", "DISPLAY": ":0"], .wlroots),
        (["DISPLAY": ":0", "XDG_CURRENT_DESKTOP": "XFCE"], .x11),
        (["DISPLAY": ":0", "XDG_CURRENT_DESKTOP": "KDE"], nil), ([:], nil),
    ])
    func theDesktopIsDetected(environment: [String: String], kind: DesktopKind?) {
        #expect((try? DesktopKind.detect { environment[$0] }) == kind)
    }

    @Test func aMonitorIsNotTurnedInPlaceOfAPanelThatIsOff() throws {
        let closed = Display(name: "eDP-1", isOn: false)
        #expect(try Display.choose(nil, among: [monitor, closed]) == closed)
        #expect(try Display.choose(nil, among: [monitor]) == monitor)
        #expect(try Display.choose("HDMI-1", among: [panel, monitor]) == monitor)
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
            X11.displays(in: listing) == [
                panel, monitor, Display(name: "$(a b); c", isOn: false, orientation: .normal),
            ])
    }

    @Test func wlrRandrsListingIsRead() {
        let listing = """
            eDP-1 "Maker Panel (eDP-1)"
              Physical size: 290x170 mm
              Enabled: yes
              Modes:
                1920x1080 px, 60.049000 Hz (preferred, current)
              Transform: 90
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
}
