import OrientationCore
import UprightHardware
import UprightText

/// A measured matrix, as hwdb entries.
struct CalibrationResult {
    let matrix: MountMatrix
    let sensor: SensorReport
    let keys: HwdbKeys

    /// What makes the daemon, which derives the third row, arrive at the measured one.
    var tiltSign: TiltSign { matrix.x.cross(matrix.y).dot(matrix.z) < 0 ? .negative : .positive }

    /// Whether the daemon does just this already.
    var isInForce: Bool { sensor.mounting?.matrix == matrix.withDerivedThirdRow(sign: tiltSign) }

    /// With only the properties that systemd knows. Nil if udev looks nothing up for the sensor.
    ///
    /// - Parameter udev: The properties that the device has now.
    func entryForSystemd(keeping udev: [String: String]) -> HwdbEntry? {
        guard let pattern = keys.pattern else { return nil }
        var properties = [HwdbEntry.Property(name: HwdbEntry.matrixProperty, value: matrix.description)]
        for name in HwdbEntry.copiedProperties where keys.lookups.count > 1 {
            if let value = udev[name] {
                properties.append(HwdbEntry.Property(name: name, value: value.printable))
            }
        }
        return HwdbEntry(patterns: [pattern], properties: properties)
    }

    /// The same, with the tilt sign if the daemon would otherwise take another.
    ///
    /// - Parameter others: The owner's own entries, which may set a sign.
    func entryToSave(keeping udev: [String: String], beside others: [HwdbEntry]) -> HwdbEntry? {
        var entry = entryForSystemd(keeping: udev)
        let isSetElsewhere = others.contains { $0.matches(keys) && $0[HwdbEntry.tiltSignProperty] != nil }
        if tiltSign != TiltSign(defaultFor: sensor.name) || isSetElsewhere {
            entry?.properties.append(
                HwdbEntry.Property(name: HwdbEntry.tiltSignProperty, value: String(tiltSign.rawValue)))
        }
        return entry
    }
}
