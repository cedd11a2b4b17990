import OrientationCore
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
        (["NIRI_SOCKET": "n", "SWAYSOCK": "s", "XDG_CURRENT_DESKTOP": "niri"], .niri),
        (["NIRI_SOCKET": "n", "WAYLAND_DISPLAY": "w", "XDG_CURRENT_DESKTOP": "labwc:wlroots"], .wlroots),
        ([:], nil),
    ])
    func theDesktopIsDetected(environment: [String: String], kind: DesktopKind?) {
        #expect((try? DesktopKind.detect(in: DesktopSession { environment[$0] })) == kind)
    }

    @Test func aMonitorIsNotTurnedInPlaceOfAPanelThatIsOffOrGone() throws {
        let closed = Display(name: "eDP-1", isOn: false)
        var choice = PanelChoice(outputs: [])
        #expect(try choice.panels(among: [monitor, closed]) == [closed])
        #expect((try? choice.panels(among: [monitor])) == nil)
        choice = PanelChoice(outputs: ["HDMI-1"])
        #expect(try choice.panels(among: [panel, monitor]) == [monitor])
    }

    @Test func aLoneOutputGoesOnTurningWhenASecondComes() throws {
        var choice = PanelChoice(outputs: [])
        #expect(try choice.panels(among: [monitor]) == [monitor])
        #expect(try choice.panels(among: [Display(name: "DP-1", isOn: true), monitor]) == [monitor])
    }

    @Test func anExternalTouchScreenStaysWithItsMonitor() {
        let external = TouchDevice(name: "", node: "", isDirect: true, isExternal: true)
        #expect(!external.lies(on: panel, among: [panel, monitor]))
        #expect(external.lies(on: monitor, among: [panel, monitor]))
        #expect(external.lies(on: panel, among: [panel]))
    }

    @Test(arguments: [
        (2560.0, 341, 1920.0), (1920.0, 384, 1280.0), (1920.0, 333, 1476.0), (800.0, 256, 800.0),
    ])
    func aScaleInWaylands256thsGivesTheCompositorsLength(pixels: Double, scale: Int, length: Double) {
        #expect(WaylandOutputs.logicalLength(pixels, scale: Double(scale) / 256) == length)
    }

    @Test(arguments: 0..<4, 0..<4)
    func anOffsetIsFoundAtTheFirstTurnAndThenCostsNoRequest(offset: Int, first: Int) throws {
        var offsets = TransformOffsets()
        var display = panel
        display.orientation = SensorOrientation(quarterTurns: offset)
        for (index, turns) in [first, first + 1, first + 3, first + 2].enumerated() {
            let wanted = SensorOrientation(quarterTurns: turns)
            var requests = 0
            try offsets.apply([DisplayChange(name: panel.name, orientation: wanted)], to: [display]) {
                changes in
                requests += 1
                display.orientation = changes[0].orientation.map {
                    .init(quarterTurns: $0.quarterTurns + offset)
                }
                return [display]
            }
            #expect(display.orientation == wanted)
            #expect(requests == 1 || index < 2)
        }
    }

    @Test func aBlankedOutputIsNotTakenForOneWithAnOffset() throws {
        var offsets = TransformOffsets()
        var last: SensorOrientation?
        try offsets.apply([DisplayChange(name: panel.name, orientation: .normal)], to: [panel]) { changes in
            last = changes[0].orientation
            return [panel]
        }
        #expect(last == .normal)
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
        let monitor = HyprlandMonitor(name: "", width: width, height: height, scale: listed)
        #expect(abs(monitor.exactScale - exact) < 1e-9)
    }

    @Test func aNameIsOneStringToLua() {
        #expect(Hyprland.lua("a1'/;\\é") == #"'a1\039\047\059\092\195\169'"#)
    }
}
