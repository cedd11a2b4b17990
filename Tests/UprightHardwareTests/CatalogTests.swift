import OrientationCore
import Testing
import UprightSettings

@testable import UprightHardware

private func accelerometer(_ number: Int, location: String = "display", rank: Sensor.Rank = .ordinary)
    -> Sensor
{
    let device = DeviceRecord(
        sysPath: "/sys/devices/pci/i2c-CHIP:0\(number)/iio:device\(number)", properties: [:])
    var sensor = Sensor(.accelerometer, name: "chip", device: device, access: .inputAxes(node: ""))
    (sensor.report.location, sensor.rank) = (location, rank)
    return sensor
}

private func chosen(_ sensors: [Sensor], choice: Settings.Choice = .automatic, incumbent: Sensor? = nil)
    -> String?
{
    var catalog = Catalog()
    for sensor in sensors { catalog.hardware[sensor.report.sysPath] = [sensor] }
    var settings = Settings()
    settings[.accelerometer].choice = choice
    let inUse = catalog.sensors(of: .accelerometer, under: settings, incumbent: incumbent).filter {
        $0.report.role == .inUse
    }
    #expect(inUse.count <= 1)
    return inUse.first?.report.id
}

@Test func theFirstDisplaySensorIsUsed() {
    #expect(
        chosen([accelerometer(10), accelerometer(2), accelerometer(0, location: "base")])
            == "chip@i2c-CHIP:02")
}

@Test func onlyABetterNewcomerDisplacesTheOneInUse() {
    let incumbent = accelerometer(1)
    #expect(chosen([accelerometer(0), incumbent], incumbent: incumbent) == "chip@i2c-CHIP:01")
    #expect(
        chosen([accelerometer(2, rank: .preferred), incumbent], incumbent: incumbent) == "chip@i2c-CHIP:02")
}

@Test(arguments: [
    (Settings.Choice.named("CHIP@i2c-chip:01"), "chip@i2c-CHIP:01" as String?),
    (.named("chip"), "chip@i2c-CHIP:00"),
    (.named("other"), nil), (.off, nil),
])
func theConfigurationHasTheLastWord(choice: Settings.Choice, id: String?) {
    #expect(chosen([accelerometer(0), accelerometer(1, location: "base")], choice: choice) == id)
}

private let parents: [(String, String?)] = [
    ("pci/i2c-7/i2c-KIOX000A:00/iio:device3", "i2c-KIOX000A:00"),
    ("pci/i2c-7/7-0015/iio:device3", "i2c-0015"),
    ("pci/001F:8087:0AC2.0005/HID-SENSOR-200073.9.auto/iio:device3", "001F:8087:0AC2"),
    ("platform/cros-ec-sensorhub.2.auto/cros-ec-accel.11.auto/iio:device0", "cros-ec-accel"),
    ("platform/lis3lv02d/input/input9/event8", "lis3lv02d"), ("virtual/input/input2/event1", nil),
    ("platform/applesmc.768", nil), ("iio:device0", nil),
]

@Test(arguments: parents)
func anIdHoldsNoNumberThatChangesAtBoot(path: String, parent: String?) {
    #expect(DeviceRecord(sysPath: "/sys/devices/" + path, properties: [:]).stableParentName == parent)
}

@Test func twinsAreNumberedByTheirParents() {
    var catalog = Catalog()
    for (parent, number) in [(10, 0), (9, 1)] {
        let path = "/sys/devices/pci/001F:8087:0AC2.0002/HID-SENSOR-200073.\(parent).auto/iio:device\(number)"
        let device = DeviceRecord(sysPath: path, properties: [:])
        catalog.hardware[path] = [Sensor(.accelerometer, name: "a", device: device, access: .counter)]
    }
    let ids = catalog.sensors(of: .accelerometer, under: Settings()).map(\.report.id)
    #expect(ids == ["a@001F:8087:0AC2~2", "a@001F:8087:0AC2"])
}
