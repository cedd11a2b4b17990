import OrientationCore
import Testing

@Test func eachOutputAxisIsARowTimesTheReading() throws {
    let matrix = try MountMatrix(parsing: "0, -1, 0; 1, 0, 0; 0, 0, 1\n")
    #expect(matrix.apply(to: Vector(x: 1, y: 2, z: 3)) == Vector(x: -2, y: 1, z: 3))
}

@Test(arguments: [
    ("1, 0, 0; 0, -1, 0; 0, 0, 1", TiltSign.positive, "1, 0, 0; 0, -1, 0; 0, 0, -1"),
    ("1, 0, 0; 0, 1, 0; 0, 0, 0", .positive, "1, 0, 0; 0, 1, 0; 0, 0, 1"),
    ("1, 0, 0; 0, 1, 0; 0, 0, 1", .negative, "1, 0, 0; 0, 1, 0; 0, 0, -1"),
    ("0.5, 0, 0; 0, 0.5, 0; 0, 0, 9", .positive, "0.5, 0, 0; 0, 0.5, 0; 0, 0, 0.5"),
])
func theThirdRowFollowsFromTheOtherTwo(text: String, sign: TiltSign, derived: String) throws {
    #expect(try MountMatrix(parsing: text).withDerivedThirdRow(sign: sign).description == derived)
}

@Test(arguments: [
    ("1, 0, 0; 0, 1, 0", MountMatrix.Fault.rowCount(2)), ("", .rowCount(0)),
    ("1, 0, 0; 0, 1; 0, 0, 1", .columnCount(row: 2, 2)), ("1, 0, 0; 0, nan, 0; 0, 0, 1", .notANumber("nan")),
    ("1e300, 0, 0; 0, 1, 0; 0, 0, 1", .notANumber("1e300")), ("1, 0, 0; -1, 0, 0; 0, 0, 1", .degenerate),
])
func aMalformedMatrixIsRefusedWithItsFault(text: String, fault: MountMatrix.Fault) {
    #expect(throws: fault) { try MountMatrix(parsing: text) }
}
