import OrientationCore
import UprightModel

/// What particular kernel drivers do differently, by the name that they give their devices.
extension Sensor {
    /// Whether its reading may stay exactly the same at rest. Only a bare IIO chip's noise gets through.
    package var hidesNoise: Bool { driver != IIODriver().name || isOnHub }

    /// A HID sensor hub may report only changes, and calls every scan signed.
    var isOnHub: Bool {
        ["accel_3d", "als", "magn_3d"].contains(name)
            || device.sysPath.split(separator: "/").contains { $0.hasPrefix("HID-SENSOR") }
    }

    /// ChromeOS's embedded controller lists its frequencies as "off, least, most", and takes any in between.
    var listsFrequencyLimits: Bool { name.hasPrefix("cros-ec") }

    /// The raw value by which it says that the light is too bright to measure.
    var overRangeCount: Double? { name == "acpi-als" ? -1 : nil }
}

extension TiltSign {
    /// The sign of an accelerometer with this driver's name, unless udev or the configuration gives one.
    ///
    /// HID hubs report the pull of gravity and not the force against it. The LSM9DS1's axes are left-handed.
    package init(defaultFor name: String) {
        self = name == "accel_3d" || name.hasPrefix("lsm9ds1") ? .negative : .positive
    }
}
