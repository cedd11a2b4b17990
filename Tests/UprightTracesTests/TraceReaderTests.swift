import Glibc
import OrientationCore
import Testing
import UprightFixtures

@testable import UprightTraces

struct TraceReaderTests {
    static let expected: [Sample] = [
        Sample(time: 0, acceleration: Vector(x: 0.5, y: -9.75, z: 1)),
        Sample(time: 0.02, acceleration: Vector(x: 1234.5, y: 0, z: -2)),
    ]
    static let rows: String = "0,0.5,-9.75,1\n0.02,1234.5,0,-2\n"

    @Test(arguments: [
        "t,x,y,z\n" + rows, rows, "\u{FEFF}T, X, Y, Z\n" + rows, "Walk, with turns\n\n,,,\nt,x,y,z\n" + rows,
        "Walk\n" + rows, "# t x y z against time\n# t,x,y,z\n" + rows, "t,x,y,z\ns,g,g,g\n" + rows,
        "Time (s),Acceleration x (m/s^2),accel_y,aZ [g]\n" + rows,
        "timestamp,in_accel_x_raw,Y-axis,z_mg\n" + rows,
        "t,x,y,z\r\n0,0.5,-9.75,1\r\n0.02,1234.5,0,-2", "t,x,y,z\r0,0.5,-9.75,1\r0.02,1234.5,0,-2\r",
        "sep=;\nt;x;y;z\n0;0,5;-9,75;1\n;;;\n0,02;1.234,5;0;-2\n", "0;0,5;-9,75;1\n0,02;1234,5;0;-2\n",
        "t\tx\ty\tz\n0\t0,5\t\u{2212}9,75\t1\n0,02\t1\u{A0}234,5\t0\t-2\n",
        "  t  x  y  z\n  0  .5  -9.75  +1\n  2e-2  1.2345E3  0  -2\n",
        "t|x|y|z\n0|.5|-9.75|1\n.02|1234.5|0|-2",
        "\"t\",\"x\",\"y\",\"z\"\n\"0\", \"0,5\",\"-9,75\",\"1\"\n\"0,02\",\"1234,5\",\"0\",\"-2\"\n",
        "t,x,y,z\n0,0.5,-9.75,1,\n0.02,\"1,234.5\",0,-2,,\n",
        ",z,note,y,x,t\n1,1,\"a, \"\"b\"\"\n\nc\",-9.75,0.5,0\n2,-2,7\" tablet,0,1234.5,0.02\n",
        "# z,y,x,t\n1,-9.75,0.5,0\n-2,0,1234.5,0.02\n",
        "t_ms,x_gyro,ax,ay,az\n0,7,0.5,-9.75,1\n10,7,,,\n20,7,1234.5,0,-2\n",
        "```csv\nt,x,y,z\n-,g,g,g\n" + rows + "```\n",
        "t [\u{B5}s],x,y,z\n0,0.5,-9.75,1\n20000,1234.5,0,-2\n",
        "t,x (rad/s),x (g),y (g),z (g)\n0,7,0.5,-9.75,1\n0.02,7,1234.5,0,-2\n",
        "t,sensor,x,y,z\n0,accel,0.5,-9.75,1\n0,mag,7,7,7\n-1,Light,7\n0.02,ACCEL,1234.5,0,-2\n",
        "t,type,x,y,z\n0,sitting,0.5,-9.75,1\n0,TYPE_GYROSCOPE,7,7,7\n0.02,walking,1234.5,0,-2\n",
        "time,x,y,z\n23:59:59:990,0.5,-9.75,1\n00:00:00:010,1234.5,0,-2\n",
        "time,x,y,z\n2018-10-03 17:23:55.4640,0.5,-9.75,1\n2018-10-03 17:23:55.4840,1234.5,0,-2\n",
        "time,x,y,z\n2018-10-03T23:59:59.98Z,0.5,-9.75,1\n2018-10-04T00:00:00Z,1234.5,0,-2\n",
        "t,x,y,z\n#####\n#0,7,7,7\n# T,X,Y,Z\n#TODO!\n" + rows,
        "t,x,y,z,note\n0,0.5,-9.75,1," + String(repeating: "é", count: 16000) + "\n0.02,1234.5,0,-2\n",
        "t,x,y,z\n0,0.5,-9.75,1 # start\n\n# later\nt,x,y,z\n0.02,1234.5,0,-2\n",
    ])
    func aTraceAsPeopleSaveItReadsLikeACleanOne(text: String) throws {
        #expect(try samples(in: text.utf8) == Self.expected)
    }

    @Test(arguments: [false, true])
    func utf16IsRead(isBigEndian: Bool) throws {
        let bytes = ("\u{FEFF}t,x,y,z\r\n" + Self.rows).utf16.flatMap { unit in
            withUnsafeBytes(of: isBigEndian ? unit.bigEndian : unit.littleEndian, Array.init)
        }
        #expect(try samples(in: bytes) == Self.expected)
    }

    @Test(
        arguments: [
            ("", nil, .noSamples), ("t,x,y,z\n", nil, .noSamples), ("hello\n", nil, .noHeader),
            (String(repeating: "prose\n", count: 500), 101, .noHeader), ("0,1,2,3,4\n", 1, .noHeader),
            ("t,x,y\n0,1,2\n", 2, .missingColumn(.z)), ("Zeit,z,y,x\n0,1,2,3\n", 2, .missingColumn(.t)),
            ("# Zeit,hoch,quer,tief\n0,1,2,3\n", 2, .missingColumn(.t)),
            ("Timestamp,Milliseconds,X,Y,Z\n10:20:30,1,1,2,3\n", 2, .repeatedColumn(.t)),
            ("t,device,x,y,z\n0,lid,1,2,3\n0,base,1,2,3\n", 3, .severalSensors("lid", "base")),
            ("t,x,y,z\n0,1,2,3\n#N/A,#N/A,#N/A,#N/A\n", 3, .notANumber(.t, "#N/A")),
            ("t,x,x,y,z\n0,1,2,3,4\n", 2, .repeatedColumn(.x)),
            ("t (min),x,y,z\n0,1,2,3\n", 2, .unknownTimeUnit("min")),
            ("t,x,y,z\n0,1,2,3\n1,1,2\n", 3, .missingValue(.z)), ("t,x,y,z\n0,1,,3\n", 2, .missingValue(.y)),
            ("t,x,y,z\n0,1,2,3\n1\n", 3, .missingValue(.x)),
            ("t,x,y,z\n0,0,1,5,2,3\n", 2, .tooManyValues(found: 6, columns: 4)),
            ("t,x,y,z\n\n0,nan,2,3\n", 3, .notANumber(.x, "nan")),
            ("t,x,y,z\n#DIV/0!,1,2,3\n", 2, .notANumber(.t, "#DIV/0!")),
            ("t,x,y,z\n0,1,2,3\n#ERROR!,1,2,3\n", 3, .notANumber(.t, "#ERROR!")),
            ("t;x;y;z\n#WERT!;1;2;3\n", 2, .notANumber(.t, "#WERT!")),
            ("t,x,y,z\n\"#####\",1,2,3\n", 2, .notANumber(.t, "#####")),
            ("t,x,y,z\n17:23,1,2,3\n", 2, .notANumber(.t, "17:23")),
            ("t,x (rad/s),y (rad/s),z (rad/s)\n0,1,2,3\n", 2, .notAcceleration("x (rad/s)")),
            ("t,x [°/s],y [°/s],z [°/s]\n0,1,2,3\n", 2, .notAcceleration("x [°/s]")),
            ("t,x (µT),y (µT),z (µT)\n0,1,2,3\n", 2, .notAcceleration("x (µT)")),
            ("t,x,y,z\ns,gauss,gauss,gauss\n0,1,2,3\n", 2, .notAcceleration("gauss")),
            ("t,gyro_x,gyro_y,gyro_z\n0,1,2,3\n", 2, .notAcceleration("gyro_x")),
            ("t,Linear Acceleration x,y,z\n0,1,2,3\n", 2, .notAcceleration("Linear Acceleration x")),
            ("t,sensor,x,y,z\n0,gyro,1,2,3\n", nil, .notAcceleration("gyro")),
            ("t,sensor,x,y,z\n0,lid,1,2,3\n0,base,1,2,3\n", 3, .severalSensors("lid", "base")),
            ("t,x,y,z,n\n0,1,2,3,\"" + String(repeating: "a\n", count: 9000) + "\"\n", 2, .unclosedQuote),
            ("t,x,y,z\n0,1,1e999,3\n", 2, .notANumber(.y, "1e999")),
            ("t;x;y;z\n0.5;16,384;0;0\n", 2, .mixedDecimalMarks(.x, "16,384")),
            ("t,x,y,z\n0,\"1,2,3\n1,1,2,3\n", 2, .unclosedQuote),
            ("t,x,y,z\n1e12,1,2,3\n", 2, .timeOutOfRange(1e12)),
            ("t,x,y,z\n2,1,2,3\n1,1,2,3\n", 3, .timeGoesBack(from: 2, to: 1)),
            ("t,x,y,z\n" + String(repeating: "1", count: 20000), 2, .unreadable(.lineTooLong(limit: 16384))),
        ] as [(String, Int?, TraceError.Cause)])
    func aBadTraceNamesItsLineAndCause(text: String, line: Int?, cause: TraceError.Cause) {
        let error = thrownError(TraceError.self) { try samples(in: text.utf8) }
        #expect(error?.line == line)
        #expect(error?.cause == cause)
    }

    @Test func aMessageNamesTheFileAndKeepsOutsideTextInert() throws {
        let file = try TemporaryFile("t,x,y,z\n0,\u{1B}[2J,2,3\n".utf8)
        let error = thrownError(TraceError.self) { try TraceReader(path: file.path).next() }
        #expect(error?.description == file.path + #":2: x is "\u{1b}[2J", which is not a finite number"#)
    }

    @Test func aConvertiblesBaseAndLidAreReadWhenAskedFor() throws {
        let text = "lid_closed,t,x,y,z,Base Z,base_y,base_accel_x (g)\n0,0,1,2,3,6,5,4\nTRUE,1,1,2,3,9,8,7\n"
        let file = try TemporaryFile(text.utf8)
        let reader = try withExtendedLifetime(file) { try TraceReader(path: file.path, readsBase: true) }
        let records = [try reader.nextRecord(), try reader.nextRecord()]
        #expect(records.map(\.?.base) == [Vector(x: 4, y: 5, z: 6), Vector(x: 7, y: 8, z: 9)])
        #expect(records.map(\.?.isLidClosed) == [false, true])
        #expect(try samples(in: text.utf8).map(\.acceleration.z) == [3, 3])
    }

    @Test(
        arguments: [
            ("t,x,y,z\n0,1,2,3\n", .missingColumn(.baseX)),
            ("t,x,y,z,base_x,base_y,base_z,lid_closed\n0,1,2,3,4,5,6,2\n", .notALidState("2")),
        ] as [(String, TraceError.Cause)])
    func aBadTraceOfAConvertibleNamesItsCause(text: String, cause: TraceError.Cause) throws {
        let file = try TemporaryFile(text.utf8)
        #expect(throws: TraceError(path: file.path, line: 2, cause: cause)) {
            try TraceReader(path: file.path, readsBase: true).next()
        }
    }

    @Test func aMissingFileIsNamed() {
        let error = thrownError(TraceError.self) { try TraceReader(path: "/nonexistent/a.csv") }
        #expect(error?.description == "/nonexistent/a.csv: No such file or directory")
    }

    @Test func aFileOverTheLimitIsRefusedUnread() throws {
        let file = try TemporaryFile(Self.rows.utf8)
        try #require(truncate(file.path, Int(TraceReader.sizeLimit) + 1) == 0)
        let error = thrownError(TraceError.self) { try TraceReader(path: file.path) }
        #expect(error?.cause == .unreadable(.fileTooLarge(limit: TraceReader.sizeLimit)))
    }

    private func samples(in bytes: some Sequence<UInt8>) throws -> [Sample] {
        let file = try TemporaryFile(bytes)
        let reader = try withExtendedLifetime(file) { try TraceReader(path: file.path) }
        var samples: [Sample] = []
        while let sample = try reader.next() { samples.append(sample) }
        return samples
    }
}
