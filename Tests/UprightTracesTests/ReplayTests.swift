import OrientationCore
import Testing
import UprightFixtures
import UprightTraces

struct ReplayTests {
    /// Ten seconds at 50 Hz, with a turn from normal to left-up after three.
    static let turn: [String] = (0..<500).map { "\(Double($0) / 50),\($0 < 150 ? "0,-9.8" : "9.8,0"),1" }

    @Test func aTurnIsFollowedFromAFewOfTheSamples() throws {
        let (changes, reads) = try replay(Self.turn)
        #expect(changes.map(\.orientation) == [.normal, .leftUp])
        #expect(changes.first?.time == 0)
        #expect((3.0...3.5).contains(try #require(changes.last).time))
        #expect((20...50).contains(reads))
    }

    @Test func noLaterSampleHasAPartInAChange() throws {
        let whole = try replay(Self.turn).changes
        for count in 145...180 {
            let end = Double(count - 1) / 50
            #expect(try replay(Self.turn.prefix(count)).changes == whole.filter { $0.time <= end })
        }
    }

    @Test func samplesBetweenReadingsAreNotSeen() throws {
        let rows = (0..<200).map { "\(Double($0) / 50),\($0 % 20 == 0 ? "0,-9.8" : "9.8,0"),1" }
        #expect(try replay(rows).changes.map(\.orientation) == [.normal])
    }

    @Test func aBufferGivesEveryRow() throws {
        let (changes, reads) = try replay(Self.turn, isBuffered: true)
        #expect(changes.map(\.orientation) == [.normal, .leftUp])
        #expect((450...500).contains(reads))
    }

    @Test func aScanEndsTheWaitOnASilentBuffer() throws {
        let rows = (0..<12).map { "\($0),\($0 < 9 ? "0,-9.8" : "9.8,0"),1.0\($0 % 2)" }
        #expect(try replay(rows, isBuffered: true).changes.map(\.time) == [0, 10])
    }

    @Test func aTurnThatItsBatchTakesBackIsNotShown() throws {
        // The third read, at 0.8 s, drains a tip of a quarter of a second that has just ended.
        let rows = (0..<100).map { "\(Double($0) / 50),\((25..<38).contains($0) ? "9.8,0" : "0,-9.8"),1" }
        #expect(try replay(rows, isBuffered: true).changes.map(\.orientation) == [.normal])
    }

    @Test(arguments: [1.0, 2, 5, 10])
    func oneStrayScanOfANoiselessChipTurnsNothing(rate: Double) throws {
        let rows = (1..<200).map { "\(Double($0) / rate),\($0 % 13 == 0 ? "9.8,0" : "0,-9.8"),1" }
        #expect(try replay(rows, isBuffered: true).changes.map(\.orientation) == [.normal])
    }

    @Test(arguments: [1.0, 5], [false, true])
    func oneStrayRowOfASlowChipTurnsNothing(rate: Double, isBuffered: Bool) throws {
        let rows = (1..<200).map { "\(Double($0) / rate),\($0 % 13 == 0 ? "9.8,0" : "0,-9.8"),1.0\($0 % 7)" }
        #expect(try replay(rows, isBuffered: isBuffered).changes.map(\.orientation) == [.normal])
    }

    @Test(arguments: [0, -50, 1.8e9])
    func aTurnReportedOnceIsDecidedInTheSilence(origin: Double) throws {
        let (changes, reads) = try replay([
            "\(origin),0,-1,0", "\(origin + 100),1,0,0", "\(origin + 1e9),-1,0,0",
        ])
        try #require(changes.map(\.orientation) == [.normal, .leftUp, .rightUp])
        #expect((100.0...100.5).contains(changes[1].time - origin))
        #expect(reads < 20)
    }

    @Test func failedReadsAreCounted() throws {
        let file = try TemporaryFile("0,0,-1,0\n1,0,0,0\n2,0,-1,0\n".utf8)
        var replay = try Replay(reader: TraceReader(path: file.path))
        while try replay.next() != nil {}
        #expect(replay.samplesRead == 3 && replay.samplesIgnored == 1)
    }

    private func replay(_ rows: some Sequence<String>, isBuffered: Bool = false) throws -> (
        changes: [Replay.Change], reads: Int
    ) {
        let file = try TemporaryFile(("t,x,y,z\n" + rows.joined(separator: "\n")).utf8)
        var replay = try withExtendedLifetime(file) {
            try Replay(reader: TraceReader(path: file.path), .turns(.balanced, isBuffered: isBuffered))
        }
        var changes: [Replay.Change] = []
        while let change = try replay.next() { changes.append(change) }
        return (changes, replay.samplesRead)
    }
}

extension Replay.Change {
    var orientation: SensorOrientation? {
        if case .orientation(let orientation) = outcome { orientation } else { nil }
    }
}
