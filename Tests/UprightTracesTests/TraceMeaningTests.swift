import Glibc
import OrientationCore
import Testing
import UprightFixtures
import UprightTraces

/// Twelve seconds at 50 Hz with a quarter turn in the middle, written as each row's text.
private func table(_ header: String, row: (Double, Vector, inout SeededGenerator) -> String) -> String {
    var generator = SeededGenerator(seed: 1)
    let rows = (0..<600).map { step in
        let roll = min(max(Double(step - 300) / 25, 0), 1) * .pi / 2
        return row(Double(step) / 50, Vector(x: 9.8 * sin(roll), y: -9.8 * cos(roll), z: 1), &generator)
    }
    return ([header] + rows).joined(separator: "\n")
}

private func text(_ vector: Vector) -> String { "\(vector.x),\(vector.y),\(vector.z)" }

private func noise(_ size: Double, _ generator: inout SeededGenerator) -> Vector {
    func value() -> Double { .random(in: -size...size, using: &generator) }
    return Vector(x: value(), y: value(), z: value())
}

private func parse(_ text: String, path: String? = nil) throws -> (first: Sample?, warnings: [TraceWarning]) {
    var parser = TraceParser(path: path)
    let records = try text.split(separator: "\n").compactMap { try parser.record(from: String($0)) }
    try parser.finish()
    return (records.first?.sample, parser.warnings)
}

/// Traces that parse, but may mean something else.
struct TraceWarningTests {
    private static let signs: String = "# axes: upright\n"
    private static let cases: [String: (text: String, warning: TraceWarning?)] = [
        "clean": (table("t,x,y,z") { t, a, _ in "\(t),\(text(a))" }, nil),
        "shaken": (table("t,x,y,z") { "\($0),\(text($1 + noise(8, &$2)))" }, nil),
        "in counts": (table("t,x,y,z") { t, a, _ in "\(t),\(text(a * 1670))" }, nil),
        "at 1 Hz": (table("t,x,y,z") { t, a, _ in "\(t * 50),\(text(a))" }, nil),
        "slow, with a unit": (table(signs + "t (s),x,y,z") { t, a, _ in "\(t * 1000),\(text(a))" }, nil),
        "spun": (table("t,x,y,z") { t, _, _ in "\(t),\(9.8 * sin(9 * t)),\(9.8 * cos(9 * t)),0" }, nil),
        "in tenths": (table("t,x,y,z") { t, a, _ in "\((t * 10).rounded() / 10),\(text(a))" }, nil),
        "thrown about": (table(signs + "t,x (m/s^2),y,z") { "\($0),\(text($1 + noise(30, &$2)))" }, nil),
        "tossed": (
            table(signs + "t,x (m/s^2),y,z") { t, a, _ in "\(t),\(text(a * (Int(t) % 3 == 0 ? 3 : 0.02)))" },
            nil
        ),
        "in coarse counts": (table("t,x,y,z") { t, _, _ in "\(t),1,-64,3" }, nil),
        "linear, at rest": (table("t,x,y,z") { "\($0),\(text(noise(0.05, &$2)))" }, .noGravity),
        "linear, walking": (
            table(signs + "t,x (m/s^2),y,z") { t, _, _ in "\(t),\(3 * sin(12 * t)),0.2,0" }, .noGravity
        ),
        "a gyroscope's bias": (table("t,x,y,z") { t, _, _ in "\(t),0.01,0.02,0" }, .noGravity),
        "milliseconds": (
            table("t,x,y,z") { t, a, _ in "\((t * 1e3).rounded()),\(text(a))" }, .unlikelyInterval(20)
        ),
        "whole seconds": (table("t,x,y,z") { t, a, _ in "\(t.rounded()),\(text(a))" }, .roundedTimes),
        "thousands": ("t;x;y;z\n0;984;-16,384;0", .ambiguousNumber("-16,384")),
        "three decimals": ("t;x;y;z\n0,000;984;-16,384;0", nil),
        "one time": (table("t,x,y,z") { _, a, _ in "1.70000E+09,\(text(a))" }, .roundedTimes),
        "a few rows in milliseconds": ("t,x,y,z\n0,0,-9,0\n800,0,-9,0\n1600,9,0,0", .unlikelyInterval(800)),
        "a few rows by hand": ("t,x,y,z\n0,0,-9,0\n10,0,-9,0\n20,9,0,0", nil),
        "minutes": (
            table("t,x,y,z") { t, a, _ in "\((t * 50).rounded() / 1024),\(text(a))" },
            .unlikelyInterval(1 / 1024)
        ),
        "one device": (table(signs + "t,device,x,y,z") { t, a, _ in "\(t),lid,\(text(a))" }, nil),
        "a loud comment": ("t,x,y,z\n#START,,,\n####\n0,0,-9,0", nil),
        "other names": ("timestamp,x,y,z\n0,0,-9,0", .assumedAxes(.upright)),
        "other names for the axes": ("t,ax,ay,az\n0,0,-9,0", .assumedAxes(.upright)),
        "no header": ("# a walk, uphill\n# axes: upright\n0,0,-9,0", .assumedColumns),
    ]

    @Test(arguments: cases.keys.sorted())
    func onlyADoubtfulTraceGetsAWarning(name: String) throws {
        let (text, warning) = try #require(Self.cases[name])
        #expect(try parse(text).warnings == [warning].compactMap { $0 })
    }
}

/// Each export holds one reading, which is (1, -8, 5) in m/s² with Upright's signs.
struct PhoneExportTests {
    private static let phyphox: [String] =
        ["Time (s)"] + ["x", "y", "z"].map { "Acceleration \($0) (m/s^2)" }
    private static let logger: String = "time,seconds_elapsed,z,y,x\n1700000000000000000,0,"

    private func expectUpright(_ text: String, path: String? = nil, assuming axes: AxisConvention?) throws {
        let (sample, warnings) = try parse(text, path: path)
        let reading = try #require(sample).acceleration
        #expect((reading * (1 / abs(reading.x)) - Vector(x: 1, y: -8, z: 5)).length < 1e-9)
        #expect(sample?.time == 0)
        #expect(warnings == [axes].compactMap { $0.map(TraceWarning.assumedAxes) })
    }

    @Test(
        arguments: [
            ("\"" + phyphox.joined(separator: "\",\"") + "\"\n0.0E0,-1.0E0,8.0E0,5.0E0", .android),
            (phyphox.joined(separator: ";") + ";Absolute acceleration (m/s^2)\n0,0E0;-1,0E0;8;5;9,5", nil),
            (phyphox.joined(separator: "\t") + "\n0\t-1\t8\t5", .android),
            ("\"Time (s)\",\"X (m/s^2)\",\"Y (m/s^2)\",\"Z (m/s^2)\"\n0,-1,8,5", .android),
            ("Time (s),X (m/s^2),Y (m/s^2),Z (m/s^2)\n0,-1,8,5", .android),
            ("time,gFx,gFy,gFz,TgF\n0,-0.1,0.8,0.5,0.95", nil),
            ("time,G Fx,G Fy,G Fz,Tg F\n0,-0.1,0.8,0.5,0.95", nil),
            ("time;gFx;gFy;gFz;TgF\n17:23:55:464;\u{2212}0,1;0,8;0,5;0,95", nil),
            ("time,gFx,gFy,gFz,gFTotal\n2018-10-03 17:23:55.4640,0.1,-0.8,-0.5,0.95", nil),
            ("time,ax,ay,az,gFx,gFy,gFz,wx,wy,wz\n0,0,0,0,-0.1,0.8,0.5,0,0,0", .android),
            (logger + "5,8,-1", .android), (logger + "-0.5,-0.8,0.1", .ios),
            ("# axes: iOS\n" + logger + "-5,-8,1", nil), ("# axes: android\nt,x,y,z\n0,-1,8,5", nil),
            ("# the axes are as usual\nt,x,y,z\n0,1,-8,5", nil),
        ] as [(String, AxisConvention?)])
    func anExportIsTheRightWayUp(text: String, assumed: AxisConvention?) throws {
        try expectUpright(text, assuming: assumed)
    }

    @Test(arguments: [("ios,false", "-5,-8,1"), ("ios,true", "5,8,-1"), ("android,false", "5,8,-1")])
    func sensorLoggersMetadataGivesTheSigns(metadata: String, reading: String) throws {
        let tree = try TemporaryTree()
        try tree.write("version,platform,standardisation\n3,\(metadata)\n".utf8, to: "Metadata.csv")
        try withExtendedLifetime(tree) {
            try expectUpright(Self.logger + reading, path: tree.path + "/Gravity.csv", assuming: nil)
        }
    }

    @Test(arguments: ["Accelerometer.csv", "Gyroscope.csv", "Magnetometer.csv"])
    func sensorLoggersOtherSensorsAreRefused(name: String) {
        #expect(throws: TraceError.Cause.notAcceleration(name)) {
            try parse(Self.logger + "5,8,-1", path: "/nonexistent/" + name)
        }
    }

    @Test func sensorLoggersTotalAccelerationIsAndroids() throws {
        try expectUpright(Self.logger + "5,8,-1", path: "/nonexistent/TotalAcceleration.csv", assuming: nil)
    }
}
