import OrientationCore
import Testing
import UprightModel
import UprightSettings

/// A sensor that is the only one of its parent, which has the same number.
private func sensor(
    _ number: Int, _ kind: SensorKind = .accelerometer, methods: [SensorReport.Method] = [.polling],
    _ change: (inout Sensor) -> Void = { _ in }
) -> Sensor {
    var sensor = Sensor(
        kind, name: "chip", sysPath: "/sys/devices/hub.\(number)/iio:device\(99 - number)", methods: methods,
        because: "")
    sensor.id = "chip@\(number)"
    if kind == .accelerometer {
        sensor.location = "display"
        sensor.mounting = .init(
            matrix: .identity, matrixOrigin: .default, tiltSign: .positive, tiltSignOrigin: .default)
    }
    change(&sensor)
    return sensor
}

private func catalog(_ sensors: [Sensor]) -> Catalog {
    sensors.reduce(into: Catalog()) { $0[$1.device.sysPath].append($1) }
}

private func select(_ sensors: [Sensor], _ change: (inout Settings) -> Void = { _ in }) -> Selection {
    var settings = Settings()
    change(&settings)
    return Selection(from: catalog(sensors), under: settings)
}

@Test func eachAccelerometerGetsTheRoleOfItsPlace() {
    let selection = select([sensor(10), sensor(2), sensor(0) { $0.location = "base" }])
    #expect(selection[.displayAccelerometer]?.id == "chip@2")
    #expect(selection[.baseAccelerometer]?.id == "chip@0")
    #expect(selection.candidates.map(\.usage) == [.ignored, .inUse, .spare])
}

@Test(arguments: [(nil, "chip@0"), ("is on a removable port", "chip@1")] as [(String?, String)])
func anAccessoryStandsInOnlyForAnother(doubt: String?, used: String) {
    let sensors = [
        sensor(0) { $0.evidence.externalDeviceReason = doubt },
        sensor(1) { $0.evidence.externalDeviceReason = "is a camera's" },
    ]
    let selection = Selection(
        from: catalog(sensors), under: Settings(), failing: [sensors[0].key])
    #expect(selection[.displayAccelerometer]?.id == used)
}

@Test func theChoiceAmongEqualsDoesNotDependOnWhichCameFirst() {
    let before = select([sensor(1)])
    func winner(against newcomer: Sensor) -> String? {
        Selection(from: catalog([sensor(1), newcomer]), under: Settings(), after: before)[
            .displayAccelerometer]?.id
    }
    #expect(winner(against: sensor(0)) == "chip@0")
    #expect(winner(against: sensor(2)) == "chip@1")
    #expect(winner(against: sensor(2) { $0.evidence.rank = .inDisplay }) == "chip@2")
}

@Test(arguments: [
    (Settings.Choice.named("CHIP@1"), "chip@1" as String?), (.named("chip"), "chip@0"),
    (.named("other"), nil), (.off, nil),
])
func theConfigurationHasTheLastWord(choice: Settings.Choice, id: String?) {
    let selection = select([sensor(0), sensor(1) { $0.location = "base" }]) {
        $0[.accelerometer].choice = choice
    }
    #expect(selection[.displayAccelerometer]?.id == id)
}

@Test func theConfiguredMountingIsForTheDisplaysSensorAlone() throws {
    let matrix = try MountMatrix(parsing: "0, 1, 0; -1, 0, 0; 0, 0, -1")
    let selection = select([sensor(0), sensor(1), sensor(2) { $0.location = "base" }]) {
        ($0.mountMatrix, $0.tiltSign) = (matrix, .negative)
    }
    #expect(selection.candidates.map(\.sensor.mounting?.matrix) == [matrix, .identity, .identity])
}

@Test func onlyASiblingThatIsInUseCostsTheBuffer() {
    let chip = [sensor(5, methods: [.buffer, .polling]), sensor(5, .light)]
    #expect(select(chip)[.displayAccelerometer]?.methods == [.polling])
    let withBuffer = [
        select(chip) { $0[.light].choice = .off }, select(chip + [sensor(0, .light)]),
        select([chip[0], sensor(5, .proximity)]),
    ]
    #expect(withBuffer.allSatisfy { $0[.displayAccelerometer]?.methods.first == .buffer })
}

@Test func ofTwoKindsWithoutRawFilesTheFirstInUseGetsTheBuffer() {
    let chip = [sensor(5, methods: [.buffer]), sensor(5, .light, methods: [.buffer])]
    #expect(select(chip)[.light] == nil)
    #expect(select(chip) { $0[.accelerometer].choice = .off }[.light]?.methods == [.buffer])
}

@Test(arguments: [[9, 10], [10, 9]])
func twinsAreNumberedByTheirParentsAndKeepTheirNumbers(arrivals: [Int]) {
    func twin(_ number: Int) -> Sensor { sensor(number) { $0.id = "twin" } }
    var catalog = catalog(arrivals.map(twin))
    func id(_ number: Int) -> String? { catalog.sensors.first { $0.device == twin(number).device }?.id }
    #expect([id(9), id(10)] == ["twin", "twin~2"])
    catalog[twin(9).device.sysPath] = []
    #expect(id(10) == "twin~2")
    catalog[twin(11).device.sysPath] = [twin(11)]
    #expect([id(11), id(10)] == ["twin", "twin~2"])
}

private let handicaps: [(Evidence, String)] = {
    var all = [Evidence](repeating: sensor(0).evidence, count: 5)
    all[0].externalDeviceReason = "is on a removable port"
    all[1].isUnlisted = true
    all[2].rank = .inBase
    all[3].reasonToIgnore = "a udev rule hides it"
    all[4].isAddedByHand = true
    let reasons = [
        "removable port", "IIO_SENSOR_PROXY_TYPE", "in the base", "no other is suitable", "does not list",
    ]
    return Array(zip(all, reasons))
}()

@Test(arguments: handicaps)
func evidenceBeatsOrderAndIsGivenAsTheReason(evidence: Evidence, reason: String) {
    let selection = select([sensor(0, .light) { $0.evidence = evidence }, sensor(1, .light)])
    let winner = selection.candidates.first { $0.usage == .inUse }
    #expect(winner?.sensor.id == "chip@1")
    #expect(winner?.reason.contains(reason) == true)
    #expect(!selection.candidates.contains { $0.isTied })
}
