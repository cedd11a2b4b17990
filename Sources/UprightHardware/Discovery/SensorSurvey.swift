import OrientationCore
import UprightSettings

/// Finds the sensors without a daemon. It reads no sample and writes nothing.
package enum SensorSurvey {
    /// What the daemon would report, before any claim.
    package static func reports(settings: Settings) -> [SensorReport] {
        var catalog = Catalog()
        for device in DeviceRecord.all(in: Probe.subsystems, where: Probe.isOfInterest) {
            catalog.noteIfJoystick(device)
            if Probe.isCandidate(device) { catalog.hardware[device.sysPath] = Probe.sensors(of: device) }
        }
        return SensorKind.allCases.flatMap { catalog.sensors(of: $0, under: settings).map(\.report) }
    }
}
