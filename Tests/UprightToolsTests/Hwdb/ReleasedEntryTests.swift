import Testing
import UprightFixtures

@testable import UprightTools

/// What the release's `calibrate --save` wrote.
@Test func aReleasedCalibrationOpensWholeAndCanBeUndone() throws {
    let text = try HwdbFile(path: ReleasedFile.path("61-sensor-local.hwdb")).read()
    let record = try #require(text.records.first)
    #expect(text.problems == [] && text.records.count == 1)
    #expect(record.isSaved)
    #expect(record.entry.matches(try FakeSysfs().keys()))
    #expect(record.entry[HwdbEntry.matrixProperty] == "0, 1, 0; -1, 0, 0; 0, 0, -1")
    #expect(record.entry[HwdbEntry.tiltSignProperty] == "-1")
    #expect(text.removingSaved().bytes == [])
}
