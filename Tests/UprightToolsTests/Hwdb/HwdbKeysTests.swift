import Testing

@testable import UprightTools

struct HwdbKeysTests {
    @Test(arguments: [
        (FakeSysfs(), ["modalias:acpi:KIOX000A:KIOX000A:"]),
        (
            FakeSysfs(parent: ["modalias": "i2c:bma250"], sensor: ["label": "accel-display"]),
            ["accel-display:modalias:i2c:bma250", "modalias:i2c:bma250"]
        ),
        (
            FakeSysfs(
                bus: "platform", parent: ["modalias": "platform:cros-ec-accel"],
                sensor: ["name": "cros-ec-accel", "location": "lid"]),
            ["accel-display:modalias:platform:cros-ec-accel", "modalias:platform:cros-ec-accel"]
        ),
        (FakeSysfs(bus: "acpi", parent: ["hid": "SMO8800"], subsystem: "input"), ["modalias:acpi:SMO8800"]),
        (FakeSysfs(bus: "platform", subsystem: "input"), ["modalias:platform:chip.0"]),
        (
            FakeSysfs(parent: ["modalias": "of:NaccelT(null)Cbosch,bma*"]),
            ["modalias:of:NaccelT_null_Cbosch,bma_"]
        ),
        (FakeSysfs(bus: "spi"), []),
    ])
    func keysAreThoseOfSystemdsRules(sysfs: FakeSysfs, heads: [String]) throws {
        let keys = try sysfs.keys()
        #expect(keys.lookups == heads.map { "sensor:\($0):\(FakeSysfs.dmi)" })
        #expect(
            keys.pattern.map { HwdbPattern.matches($0, key: keys.lookups[0]) } == (heads.isEmpty ? nil : true)
        )
    }

    @Test(arguments: [
        (FakeSysfs.dmi, "dmi:*:svnAcme:pnTab10:*"),
        (
            "dmi:bvnA:bd01/02/2020:svnAcme:pnDefaultstring:pvr1:rvnAcme:rnB1:",
            "dmi:*:svnAcme:pnDefaultstring:*:rvnAcme:rnB1:*"
        ),
        (
            "dmi:bvnA:bd01/02/2020:svn:pn:pvr1:rvnA:rnTobefilledbyO.E.M.:",
            "dmi:*:bd01/02/2020:svn:pn:*:rvnA:rnTobefilledbyO.E.M.:*"
        ),
        (nil, "*"),
    ])
    func thePatternNamesTheModel(dmi: String?, ending: String) throws {
        let keys = try FakeSysfs(dmi: dmi).keys()
        let pattern = try #require(keys.pattern)
        #expect(pattern == "sensor:modalias:acpi:KIOX000A*:" + ending)
        #expect(HwdbPattern.matches(pattern, key: keys.lookups[0]))
    }

    @Test(arguments: [
        ("bvr1.2", "bvr1.3", true), ("bd01/02", "bd03/04", true), ("pnTab10", "pnTab100", false),
    ])
    func thePatternOutlastsAFirmwareUpdateAndFitsNoOtherModel(old: String, new: String, fits: Bool) throws {
        let entry = HwdbEntry(patterns: [try #require(FakeSysfs().keys().pattern)])
        let fields = FakeSysfs.dmi.split(separator: ":").map { $0.hasPrefix(old) ? new : String($0) }
        #expect(entry.matches(try FakeSysfs(dmi: fields.joined(separator: ":") + ":").keys()) == fits)
    }

    @Test(arguments: ["a*", "a?", "[ab]", #"\x"#])
    func globCharactersStayText(text: String) {
        let pattern = HwdbPattern.literal(text)
        #expect(["a", "ab", "x", text].filter { HwdbPattern.matches(pattern, key: $0) } == [text])
    }

    @Test func noNameCanEndTheMatchLine() throws {
        let keys = try FakeSysfs(dmi: "dmi:bvn:svnA#1:pnB\n\n EVIL=1:", sensor: ["label": "x\n#y"]).keys()
        let entry = HwdbEntry(
            patterns: [try #require(keys.pattern)], properties: [.init(name: "A", value: "1")])
        #expect(HwdbText([]).saving(entry).records.map(\.entry) == [entry])
        #expect(entry.matches(keys))
    }
}
