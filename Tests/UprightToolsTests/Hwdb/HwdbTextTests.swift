import Testing
import UprightText

@testable import UprightTools

struct HwdbTextTests {
    private let entry: HwdbEntry = HwdbEntry(
        patterns: ["sensor:x*"], properties: [.init(name: "A", value: "1, 2")])
    private let measured: HwdbEntry = HwdbEntry(
        patterns: ["sensor:modalias:x*"], properties: [.init(name: "ACCEL_MOUNT_MATRIX", value: "new")])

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
        let saved = HwdbText(bytes).saving(measured)
        #expect(saved.records.filter(\.isSaved).map(\.entry) == [measured])
        #expect(saved.removingSaved().bytes == bytes)
    }

    @Test func entriesOnBothSidesOfASavedOneStayApart() {
        let text = HwdbText(HwdbText("a\n B=1".utf8).saving(measured).bytes + "c\n D=1\n".utf8)
        #expect(text.records.map(\.isSaved) == [false, true, false])
        #expect(text.removingSaved().bytes == Array("a\n B=1\n\nc\n D=1\n".utf8))
    }

    /// M is the mark, K the match line, and V the matrix.
    @Test(arguments: [
        ("M|K|# why|V", "M|K|# why|V", "# why"),
        ("M (mine)|K|V", "M|# (mine)|K|V", "# (mine)"),
        ("M # mine|K|V", "M|# mine|K|V", "# mine"),
        ("M|# mine|K|V", "M|# mine|K|V", "# mine"),
        ("M|  # mine|K|V", "M|  # mine|K|V", "# mine"),
        ("M|K|V # why", "M|K|# why|V", "# why"),
        ("M|K # why|V", "M|K # why|V", "# why"),
        ("M|K|V| ACCEL_LOCATION=base", "M|K| ACCEL_LOCATION=base|V", "K| ACCEL_LOCATION=base"),
        ("M|sensor:y|K|V| UPRIGHT_TILT_SIGN=1", "M|sensor:y|K|V", ""),
        ("M|sensor:*|V", "M|sensor:*|K|V", ""),
        ("M|K|V||sensor:y| B=1", "sensor:y| B=1||M|K|V", "sensor:y| B=1"),
        ("M||K|V", "M||K| ACCEL_MOUNT_MATRIX=old||M|K|V", "M||K|V"),
        (
            "M|sensor:lid:modalias:x|V| ACCEL_LOCATION=base",
            "M|sensor:lid:modalias:x|K| ACCEL_LOCATION=base|V", ""
        ),
    ])
    func theOwnersLinesOutlastSavingAndUndoing(before: String, saved: String, undone: String) {
        func spelled(_ sketch: String, _ matrix: String) -> [Substring] {
            let words = [
                "M": HwdbText.markLine, "K": "sensor:modalias:x*", "V": " ACCEL_MOUNT_MATRIX=" + matrix,
            ]
            return sketch.split(separator: "|", omittingEmptySubsequences: false).map { line in
                words[String(line.prefix(1))].map { $0 + line.dropFirst() } ?? line
            }
        }
        func lines(_ text: HwdbText) -> [Substring] {
            String(decoding: text.bytes, as: UTF8.self).trimmed.split(
                separator: "\n", omittingEmptySubsequences: false)
        }
        let text = HwdbText(spelled(before, "old").joined(separator: "\n").utf8)
        #expect(lines(text.saving(measured)) == spelled(saved, "new"))
        #expect(text.saving(measured).saving(measured) == text.saving(measured))
        #expect(lines(text.removingSaved()) == spelled(undone, "old"))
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
