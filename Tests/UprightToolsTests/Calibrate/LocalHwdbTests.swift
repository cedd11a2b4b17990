import Glibc
import OrientationCore
import Testing
import UprightFixtures
import UprightLinux

@testable import UprightTools

/// The lab runs the same against the real systemd-hwdb and udev.
struct LocalHwdbTests {
    private static let name: String = "61-sensor-local.hwdb"
    private static let owners: [UInt8] = Array(
        "# mine\nsensor:modalias:acpi:KIOX*\n ACCEL_MOUNT_MATRIX=old\n".utf8)

    private let tree: TemporaryTree
    private let keys: HwdbKeys
    private var hwdb: LocalHwdb

    init() throws {
        tree = try TemporaryTree()
        keys = try FakeSysfs().keys()
        hwdb = LocalHwdb(directory: tree.path, reload: { _ in }) { [path = tree.path, keys] _ in
            let entries = HwdbFile.all(in: path).flatMap { (try? $0.read().records) ?? [] }.map(\.entry)
            let properties = entries.filter { $0.matches(keys) }.flatMap(\.properties)
            return Dictionary(properties.map { ($0.name, $0.value) }) { _, later in later }
        }
    }

    private func result(_ matrix: MountMatrix = .identity, driver: String = "kxcjk1013") -> CalibrationResult
    {
        CalibrationResult(
            matrix: matrix, sensor: SensorReport(kind: .accelerometer, id: "", name: driver, sysPath: ""),
            keys: keys)
    }

    @Test(arguments: [("kxcjk1013", TiltSign.positive), ("accel_3d", .negative)])
    func theDaemonArrivesAtTheMeasuredMatrixFromWhatIsSaved(driver: String, usual: TiltSign) throws {
        for matrix in allMountings {
            let entry = try #require(result(matrix, driver: driver).entryToSave(keeping: [:], beside: []))
            let saved = try MountMatrix(parsing: entry[HwdbEntry.matrixProperty] ?? "")
            let sign = entry[HwdbEntry.tiltSignProperty].flatMap { Int($0) }.flatMap(TiltSign.init)
            #expect(saved == matrix && sign != usual)
            #expect(saved.withDerivedThirdRow(sign: sign ?? usual) == matrix)
            #expect(result(matrix, driver: driver).entryForSystemd(keeping: [:])?.properties.count == 1)
        }
    }

    @Test func aSignThatTheOwnerSetIsOverruled() throws {
        try tree.write("sensor:*\n UPRIGHT_TILT_SIGN=-1\n".utf8, to: Self.name)
        try hwdb.save(result())
        #expect(hwdb.properties("")[HwdbEntry.tiltSignProperty] == "1")
    }

    @Test func aLabelledEntryKeepsWhatItWouldHide() throws {
        let keys = try FakeSysfs(sensor: ["label": "lid"]).keys()
        let labelled = CalibrationResult(matrix: .identity, sensor: result().sensor, keys: keys)
        #expect(
            labelled.entryForSystemd(keeping: ["ACCEL_LOCATION": "display"])?["ACCEL_LOCATION"] == "display")
    }

    @Test func savingAgainReplacesAndUndoLeavesTheOwnersFile() throws {
        try tree.write(Self.owners, to: Self.name)
        try hwdb.save(result(allMountings[1]))
        try hwdb.save(result(allMountings[2]))
        #expect(try hwdb.undo(for: []).map { $0[HwdbEntry.matrixProperty] } == [allMountings[2].description])
        #expect(try hwdb.file.read().bytes == Self.owners)
        #expect(try hwdb.undo(for: []) == [])
    }

    @Test func aLinkAndTheModeAreKept() throws {
        try tree.write(Self.owners, to: "kept/file")
        try tree.link(Self.name, to: "kept/file")
        chmod(hwdb.file.path, 0o640)
        try hwdb.save(result())
        var status = stat()
        #expect(lstat(tree.path + "/kept/file", &status) == 0 && status.st_mode == S_IFREG | 0o640)
        #expect(try HwdbFile(path: tree.path + "/kept/file").read().records.map(\.isSaved) == [false, true])
        #expect(Files.names(in: tree.path + "/kept") == ["file"])
    }

    @Test mutating func aLinkThatLeadsNowhereIsKeptAndWrittenThrough() throws {
        try tree.link(Self.name, to: "second")
        try tree.link("second", to: "target")
        var failing = hwdb
        failing.reload = { _ throws(CommandError) in throw .failed("no udev.") }
        #expect(throws: CommandError.self) { try failing.save(result()) }
        #expect(Files.names(in: tree.path) == [Self.name, "second"])
        try hwdb.save(result())
        #expect(Files.linkTarget(of: hwdb.file.path) != nil)
        #expect(try HwdbFile(path: tree.path + "/target").read().records.map(\.isSaved) == [true])
    }

    @Test(arguments: ["/dev/null", "missing/file", name])
    func aLinkThatCannotBeWrittenThroughIsRefusedAtOnce(target: String) {
        symlink(target, hwdb.file.path)
        #expect(throws: CommandError.self) { try hwdb.checkAccess() }
    }

    @Test mutating func aFailedUpdatePutsTheFileBack() throws {
        try tree.write(Self.owners, to: Self.name)
        hwdb.reload = { _ throws(CommandError) in throw .failed("no udev.") }
        #expect(throws: CommandError.failed("no udev. \(hwdb.file.path) is as it was.")) {
            try hwdb.save(result())
        }
        #expect(try hwdb.file.read().bytes == Self.owners)
    }

    @Test func anEntryThatDoesNotTakeEffectLeavesNoFile() throws {
        try tree.write(Self.owners, to: "99-later.hwdb")
        #expect(throws: CommandError.self) { try hwdb.save(result()) }
        #expect(Files.names(in: tree.path) == ["99-later.hwdb"])
    }

    @Test func whatIsNoOrdinaryFileIsRefused() throws {
        mkfifo(hwdb.file.path, 0o644)
        #expect(throws: CommandError.failed("cannot read \(hwdb.file.path): it is not a regular file.")) {
            try hwdb.checkAccess()
        }
    }
}
