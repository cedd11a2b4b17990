import OrientationCore
import UprightModel
import UprightSettings

/// Finds the sensors without a daemon. It reads no sample and writes nothing.
package enum SensorSurvey {
    /// What the daemon would report, before any claim.
    package static func reports(settings: Settings) -> [SensorReport] {
        var catalog = Catalog()
        for device in DeviceRecord.ofInterest() {
            catalog.joysticks[device.sysPath] = device.joystickParent
            catalog[device.sysPath] = device.probe()
        }
        return Selection(from: catalog, under: settings).candidates.map(\.report)
    }
}
