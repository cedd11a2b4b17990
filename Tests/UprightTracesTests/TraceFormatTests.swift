import OrientationCore
import Testing
import UprightFixtures
import UprightTraces

/// Traces that the user describes with `--columns` and `--axes`.
struct TraceFormatTests {
    private func read(_ text: String, columns: String? = nil, axes: AxisConvention? = nil) throws -> (
        samples: [Sample], warnings: [String]
    ) {
        let file = try TemporaryFile(text.utf8)
        let format = TraceFormat(columns: columns.flatMap(ColumnChoice.init(parsing:)), axes: axes)
        let reader = try withExtendedLifetime(file) { try TraceReader(path: file.path, format: format) }
        var samples: [Sample] = []
        while let sample = try reader.next() { samples.append(sample) }
        return (samples, reader.warnings)
    }

    @Test(
        arguments: [
            ("A;B;C;Licht;Dauer\n-1;8;5;;500\nA;B;C;Licht;Dauer\n", "5:ms,1,2,3", .android),
            ("Walk\nZeit,hoch,quer,tief\n0.5,-8,1,5\n", "1,3,2,4", .upright),
            ("7,0.5,1,-8,-5,7\n", " 2 : S, 3, 4, 5", .ios),
            ("Timestamp,Milliseconds,X,Y,Z\n10:20:30,500,-1,8,5\n", "2,3,4,5", .android),
            ("t (s),x,y,z\n500000,-8,1,5\n", "1:us,3,2,4", .upright),
            ("t,x,y,z\ns,g,g,g\n500,1,-8,5\n", "1:ms,2,3,4", .upright),
            ("# axes: ios\nt,x,y,z\n0.5,-1,8,5\n", nil, .android),
            ("time,gFx,gFy,gFz,TgF\n0.5,1,-8,-5,9\n", nil, .ios),
        ] as [(String, String?, AxisConvention)])
    func theUsersWordOverrulesTheFile(text: String, columns: String?, axes: AxisConvention) throws {
        let (samples, warnings) = try read(text, columns: columns, axes: axes)
        #expect(samples == [Sample(time: 0.5, acceleration: Vector(x: 1, y: -8, z: 5))])
        #expect(warnings.isEmpty)
    }

    @Test func columnsWithoutAxesSayWhichSignsWereAssumed() throws {
        let warnings = try read("a,b,c,d\n0,1,-8,5\n", columns: "1,2,3,4").warnings
        #expect(warnings.map { $0.contains("those of Upright were assumed") } == [true])
    }

    @Test(
        arguments: [
            (nil, .missingColumn(.t)), ("1,2,3,6", .noSuchColumn(6)), ("1,2,3,5", .notANumber(.z, "ok")),
        ] as [(String?, TraceError.Cause)])
    func aRefusalListsTheColumnsAndTheFlags(columns: String?, cause: TraceError.Cause) throws {
        let text = "Zeit,hoch,quer,tief,\u{1B}[2J\n0,-8,1,5,ok\n"
        let error = try #require(thrownError(TraceError.self) { try read(text, columns: columns) })
        let lines = error.description.split(separator: "\n")
        #expect(error.cause == cause)
        #expect(lines.contains(#"   2. "hoch", starting with "-8""#))
        #expect(lines.contains(#"   5. "\u{1b}[2J", starting with "ok""#))
        #expect(lines.last == "  --columns T[:UNIT],X,Y,Z --axes android|ios|upright")
    }

    @Test(arguments: [
        "", "1,2,3", "1,2,3,4,5", "0,1,2,3", "1,2,2,3", "1,2,3,-4", "t,x,y,z", "1:min,2,3,4", "1:,2,3,4",
        "1,2:ms,3,4", "1,2,3,99999999999999999999",
    ])
    func aMalformedChoiceOfColumnsIsRefused(text: String) {
        #expect(ColumnChoice(parsing: text) == nil)
    }
}
