import UprightFixtures

@testable import UprightTools

/// A sensor under one parent device, in a directory that is laid out like /sys.
struct FakeSysfs {
    static let dmi: String = "dmi:bvnACME:bvr1.2:bd01/02/2020:br5.1:svnAcme:pnTab10:pvr1:rvnAcme:rnB1:rvr1:"

    var dmi: String? = Self.dmi
    var bus: String = "i2c"
    var parent: [String: String] = ["modalias": "acpi:KIOX000A:KIOX000A:"]
    var subsystem: String = "iio"
    var sensor: [String: String] = [:]

    func keys() throws -> HwdbKeys {
        let tree = try TemporaryTree()
        if let dmi { try tree.write((dmi + "\n").utf8, to: "class/dmi/id/modalias") }
        for (device, subsystem, attributes) in [
            ("chip.0", bus, parent), ("chip.0/sensor", subsystem, sensor),
        ] {
            try tree.link("devices/\(device)/subsystem", to: "../../bus/" + subsystem)
            for (name, value) in attributes {
                try tree.write((value + "\n").utf8, to: "devices/\(device)/\(name)")
            }
        }
        return withExtendedLifetime(tree) {
            HwdbKeys(sysPath: tree.path + "/devices/chip.0/sensor", sysRoot: tree.path)
        }
    }
}
