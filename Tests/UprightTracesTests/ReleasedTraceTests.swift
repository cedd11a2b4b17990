import OrientationCore
import Testing
import UprightFixtures
import UprightTraces

/// What the release's `record` saved of a quarter turn.
@Test(arguments: ReleasedFile.Encoding.allCases, ReleasedFile.lineEndings)
func aReleasedTraceOpensWhole(encoding: ReleasedFile.Encoding, ending: String) throws {
    let copy = try ReleasedFile.copy(of: "trace.csv", in: encoding, ending: ending)
    let reader = try withExtendedLifetime(copy) { try TraceReader(path: copy.path) }
    var rows: [[Double]] = []
    while let sample = try reader.next() {
        rows.append([sample.time] + (0..<3).map { sample.acceleration[$0] })
    }
    let written = try Repository.lines(of: "Tests/Released/trace.csv").dropFirst()
    #expect(rows == written.map { $0.split(separator: ",").compactMap { Double($0) } })
    #expect(rows.count == 71)
    #expect(rows.last == [3.527, 9.83607, 0.00980665, 0.980665])
}

/// What the release's `record --hinge` saved of a fold and an unfold.
@Test(arguments: ReleasedFile.Encoding.allCases, ReleasedFile.lineEndings)
func aReleasedHingeTraceOpensWhole(encoding: ReleasedFile.Encoding, ending: String) throws {
    let copy = try ReleasedFile.copy(of: "hinge-trace.csv", in: encoding, ending: ending)
    let reader = try withExtendedLifetime(copy) { try TraceReader(path: copy.path, readsBase: true) }
    var rows: [[Double]] = []
    while let record = try reader.nextRecord() {
        let axes = [record.sample.acceleration, record.base].flatMap { [$0.x, $0.y, $0.z] }
        rows.append([record.sample.time] + axes + [record.isLidClosed ? 1 : 0])
    }
    let written = try Repository.lines(of: "Tests/Released/hinge-trace.csv").dropFirst()
    #expect(rows == written.map { $0.split(separator: ",").compactMap { Double($0) } })
    #expect(!rows.isEmpty)
    #expect(reader.warnings.isEmpty)
}
