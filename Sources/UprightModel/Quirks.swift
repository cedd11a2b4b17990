import OrientationCore

/// What a driver or its hardware does differently from the rest.
package struct Quirks: OptionSet, Sendable {
    package let rawValue: UInt16

    package init(rawValue: UInt16) {
        self.rawValue = rawValue
    }

    /// Its buffer is silent at rest.
    package static let reportsOnlyChanges: Quirks = Quirks(rawValue: 1 << 0)
    /// Its answer to a raw read also comes through the buffer.
    package static let echoesRawReads: Quirks = Quirks(rawValue: 1 << 1)
    /// Its reading may stay exactly the same at rest.
    package static let hidesNoise: Quirks = Quirks(rawValue: 1 << 2)
    /// Its scans are unsigned, though their type says otherwise.
    package static let scansAreUnsigned: Quirks = Quirks(rawValue: 1 << 3)
    /// Before Linux 4.20, its raw files show a negative count as unsigned.
    package static let rawFilesMayBeUnsigned: Quirks = Quirks(rawValue: 1 << 4)
    /// It writes all its channels into a scan, whichever are enabled.
    package static let writesAllChannels: Quirks = Quirks(rawValue: 1 << 5)
    /// Some kernels give it a scale of 1, whatever its unit.
    package static let mayLackScale: Quirks = Quirks(rawValue: 1 << 6)
    /// It lists its frequencies as "off, least, most", and takes any in between.
    package static let listsFrequencyLimits: Quirks = Quirks(rawValue: 1 << 7)
    /// It gives -1 for light that is too bright to measure.
    package static let minusOneIsTooBright: Quirks = Quirks(rawValue: 1 << 8)
    /// Its third axis is opposite to the cross product of the first two.
    package static let invertsTilt: Quirks = Quirks(rawValue: 1 << 9)
    /// Its one angle is the hinge's, though no label says so.
    package static let measuresHinge: Quirks = Quirks(rawValue: 1 << 10)
    /// It sends a sample within `Quirks.reportDeadline` of being opened.
    package static let reportsWhenOpened: Quirks = Quirks(rawValue: 1 << 11)
    /// It goes on sending samples at least that often.
    package static let keepsReporting: Quirks = Quirks(rawValue: 1 << 12)

    /// A Qualcomm DSP can take this long to start a sensor.
    static let reportDeadline: Duration = .seconds(20)

    package static let hidHub: Quirks = [.reportsOnlyChanges, .echoesRawReads, .hidesNoise]

    /// The quirks of every sensor that fits.
    private struct Row {
        /// Which of Upright's drivers opens it.
        var driver: String = "iio"
        /// How the kernel's name for it starts.
        var name: String = ""
        /// How a folder above it in sysfs starts.
        var below: String?
        var kind: SensorKind?
        let quirks: Quirks
    }

    private static let table: [Row] = [
        Row(below: "HID-SENSOR", quirks: hidHub),
        Row(name: "accel_3d", quirks: [hidHub, .rawFilesMayBeUnsigned, .invertsTilt]),
        Row(name: "als", quirks: [hidHub, .scansAreUnsigned]),
        Row(name: "magn_3d", quirks: [hidHub, .writesAllChannels, .mayLackScale]),
        Row(name: "cros-ec", quirks: .listsFrequencyLimits),
        Row(name: "cros-ec-lid-angle", quirks: .measuresHinge),
        Row(name: "acpi-als", quirks: .minusOneIsTooBright),
        Row(name: "lsm9ds1", quirks: .invertsTilt),
        Row(driver: "evdev", quirks: .hidesNoise),
        Row(driver: "simulated", quirks: .hidesNoise),
        Row(driver: "ssc", quirks: [.reportsOnlyChanges, .hidesNoise, .reportsWhenOpened]),
        Row(driver: "ssc", kind: .accelerometer, quirks: .keepsReporting),
    ]

    package init(driver: String = "iio", name: String, kind: SensorKind, sysPath: String = "") {
        let folders = sysPath.split(separator: "/")
        self = Self.table.reduce(into: []) { quirks, row in
            let isBelow = row.below.map { start in folders.contains { $0.hasPrefix(start) } } ?? true
            guard row.driver == driver, name.hasPrefix(row.name), isBelow, row.kind ?? kind == kind else {
                return
            }
            quirks.formUnion(row.quirks)
        }
    }
}

extension TiltSign {
    /// The sign of an accelerometer with this driver's name, unless udev or the configuration gives one.
    package init(defaultFor name: String) {
        self = Quirks(name: name, kind: .accelerometer).contains(.invertsTilt) ? .negative : .positive
    }
}
