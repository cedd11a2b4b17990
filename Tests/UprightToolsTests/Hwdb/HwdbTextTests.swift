import Testing

@testable import UprightTools

struct HwdbTextTests {
    private let entry: HwdbEntry = HwdbEntry(
        patterns: ["sensor:x*"], properties: [.init(name: "A", value: "1, 2")])

    @Test(arguments: [
        "sensor:x*\n A=1, 2\n", "sensor:x*\r\n A=1, 2\r\n", "# note\n\nsensor:x*  # why\n# note\n    A=1, 2 ",
    ])
    func anEntryIsReadHoweverItIsTyped(text: String) {
        #expect(HwdbText(text.utf8).records.map(\.entry) == [entry])
        #expect(HwdbText(text.utf8).problems == [])
    }

    @Test(arguments: [
        ("sensor:x*\nA=1\n", 1), ("sensor:x*\n\tA=1\n", 1), ("\n sensor:x*\n", 2),
        ("sensor:x*\n A=1\n B\n", 3),
        ("sensor:x*\n A=1\nsensor:y*\n", 3), ("\u{FEFF}sensor:x*\n A=1\n", 1), ("s\0e\0", 1),
    ])
    func whatSystemdSkipsIsAProblem(text: String, line: Int) {
        #expect(HwdbText(text.utf8).problems.map(\.line) == [line])
    }

    @Test(arguments: [
        [], Array("sensor:y\n B=1\n".utf8), Array("sensor:y\r\n B=1\r\n\n\n".utf8), [0x23, 0xE9, 0x0A],
    ])
    func removingASavedEntryGivesBackEveryByte(bytes: [UInt8]) {
        let saved = HwdbText(bytes).appending(saved: entry)
        #expect(saved.records.filter(\.isSaved).map(\.entry) == [entry])
        #expect(saved.removingSaved().bytes == bytes)
    }

    @Test func entriesOnBothSidesOfASavedOneStayApart() {
        let text = HwdbText(HwdbText("a\n B=1".utf8).appending(saved: entry).bytes + "c\n D=1\n".utf8)
        #expect(text.records.map(\.isSaved) == [false, true, false])
        #expect(text.removingSaved().bytes == Array("a\n B=1\n\nc\n D=1\n".utf8))
    }

    /// Owners have this on their disks. Never change it.
    @Test func anEntrySavedByTheFirstReleaseIsRecognised() {
        let text = HwdbText(
            """
            # Saved by uprightctl calibrate. To remove it: uprightctl calibrate --undo
            sensor:modalias:acpi:KIOX000A*:dmi:*:svnAcme:pnTab10:*
             ACCEL_MOUNT_MATRIX=0, 1, 0; -1, 0, 0; 0, 0, -1
             UPRIGHT_TILT_SIGN=-1


            """.utf8)
        #expect(text.records.map { $0.entry[HwdbEntry.tiltSignProperty] } == ["-1"])
        #expect(text.removingSaved().bytes == [])
    }
}
