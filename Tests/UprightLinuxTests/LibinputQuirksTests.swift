import Testing
import UprightFixtures

@testable import UprightLinux

/// What the lab cannot compare with Debian 12's libinput: newer keys, and machines with a device tree.
struct LibinputQuirksTests {
    private static let subject: LibinputQuirks.Subject = LibinputQuirks.Subject(
        properties: [
            "NAME": "\"gpio-keys\"", "UNIQ": "\"a1\"", "PRODUCT": "18/1/2b/100", "ID_INPUT_KEY": "1",
        ],
        dmiModalias: nil, deviceTree: "acme,slate")

    /// Each of `sections` is the lines of one, after its title.
    private func hides(_ sections: [String]) throws -> Bool {
        let tree = try TemporaryTree()
        try tree.write(sections.map { "[Test]\n\($0)\n" }.joined().utf8, to: "50-test.quirks")
        let quirks = LibinputQuirks.installed(in: tree.path, overrides: tree.path + "/absent")
        return withExtendedLifetime(tree) { quirks.hidesTabletModeSwitch(of: Self.subject) }
    }

    @Test(arguments: [
        (["-SW_TABLET_MODE"], true),
        (["-BTN_LEFT;-EV_SW;"], true),
        (["-EV_SW:0x01"], true),
        (["-SW_LID;-EV_ABS"], false),
        (["-SW_TABLET_MODE", "-SW_LID"], true),
        (["-SW_TABLET_MODE", "+SW_TABLET_MODE"], false),
        (["-SW_TABLET_MODE", "+EV_SW"], true),
        (["-EV_SW", "+SW_TABLET_MODE"], false),
    ])
    func eventCodesOfAllSectionsAddUp(lists: [String], isHidden: Bool) throws {
        #expect(try hides(lists.map { "MatchName=gpio-*\nAttrEventCode=" + $0 }) == isHidden)
    }

    @Test(arguments: [
        ("MatchDeviceTree=acme,*", true),
        ("MatchDMIModalias=dmi:*", false),
        ("MatchUniq=a?", true),
        ("MatchProduct=0x0001;0x002B", true),
        ("MatchProduct=0x0001;0x0002", false),
        ("MatchBus=i2c\nMatchUdevType=keyboard\nMatchVersion=0x0100", true),
        ("MatchBus=i2c\nMatchUdevType=mouse", false),
    ])
    func aSectionAppliesIfAllItsConditionsHold(conditions: String, isHidden: Bool) throws {
        #expect(try hides([conditions + "\nModelTabletModeSwitchUnreliable=1"]) == isHidden)
    }
}
