import OrientationCore
import Testing
import UprightFixtures

@testable import UprightHardware

@Test(arguments: [
    ("0.781000 12.500000 50 25 100", 25.0), ("1 10 12.5", 12.5), ("", 25), ("[ ]", 25), ("[1 10 100]", 31),
    ("[1 1 10]", 10), ("[50 0 100]", 50), ("nan x 30", 30),
])
func theSlowestFrequencyThatKeepsUpIsChosen(available: String, frequency: Double) {
    #expect(SamplingFrequency.offer(for: 25, available: available) == frequency)
}

@Test(arguments: [("-957076\n", -957076.0), ("12.5", 12.5), ("2147483647\n", nil), ("-2147483648\n", nil)])
func aSaturatedValueIsNoReading(text: String, number: Double?) {
    #expect(AttributeFile.number(in: ArraySlice(text.utf8)) == number)
}

@Test(arguments: [("(51,0)\n", 51.0), ("(900,0)", 900), ("(1,)", nil), ("),(", nil), ("51", nil)])
func theSMCGivesTwoCounts(text: String, left: Double?) {
    #expect(AppleSMCDriver.counts(in: ArraySlice(text.utf8))?.left == left)
}

@Test func aSingleSMCSensorRisesAllTheWayToTenBits() {
    let levels = (0...1023).map { AppleSMCDriver.percentage(of: Double($0), isPair: false) }
    #expect(zip(levels, levels.dropFirst()).allSatisfy { $0 < $1 })
    #expect([levels[51], levels[1023], AppleSMCDriver.percentage(of: 255, isPair: true)] == [20, 100, 100])
}

@Test(arguments: [("0 12.5 100", 25.0), ("0 50 100", 50), ("0 0.1 10", 10), ("12.5 50 100", 50)])
func theEmbeddedControllerTakesAnyFrequencyWithinItsLimits(available: String, frequency: Double) {
    #expect(SamplingFrequency.offer(for: 25, available: available, listsLimits: true) == frequency)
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

@Test func theUdevRulesTestForEveryChannelThatIsRead() throws {
    let words = try Repository.lines(of: "packaging/udev/80-upright.rules").flatMap {
        $0.split(separator: "\"")
    }
    let tested = Set(words.map(String.init).filter { $0.hasPrefix("in_") || $0.hasPrefix("scan_") })
    let read = SensorKind.allCases.flatMap { kind in
        IIOLayout.pollable(kind).joined().map(\.valueAttribute)
            + IIOLayout.bufferable(kind).joined().map { "scan_elements/in_\($0.name)_en" }
    }
    #expect(tested == Set(read))
}

/// The sensor page, and the usage of a heading.
private let heading: [UInt8] = [0x05, 0x20, 0x0A, 0x75, 0x04]
private let descriptors: [([UInt8], Double?)] = [
    (heading + [0x55, 0x0F, 0x81, 0x02], 0.1), (heading + [0x55, 0xFE, 0x81, 0x02], 0.01),
    (heading + [0x81, 0x02], 1), (heading + [0x65, 0x12, 0x81, 0x02], 180 / .pi),
    ([0x0B, 0x75, 0x04, 0x20, 0x00, 0x55, 0x0F, 0x81, 0x02], 0.1),
    // An exponent that was pushed, and a feature of the same usage.
    ([0x55, 0x0F, 0xA4, 0x55, 0x0D, 0xB4] + heading + [0x81, 0x02], 0.1),
    (heading + [0x55, 0x0F, 0xB1, 0x02, 0x81, 0x02], nil),
    (heading + [0x55], nil), ([], nil),
]

@Test(arguments: descriptors)
func aReportDescriptorGivesTheUnitOfItsHeading(bytes: [UInt8], degrees: Double?) {
    #expect(ReportDescriptor(bytes: bytes).degreesPerCount == degrees)
}
