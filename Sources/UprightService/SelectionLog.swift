import OrientationCore
import UprightLinux
import UprightModel

extension SensorHub {
    /// Logs which sensors are in use, now and at each change.
    func logSelection() {
        var devices: [Role: DeviceID?] = [:]
        func log(_ role: Role) {
            let (sensor, noun) = (selection[role], role.kind.noun)
            guard role == Role(claiming: role.kind),
                devices.updateValue(sensor?.device, forKey: role) != .some(sensor?.device)
            else { return }
            if let sensor { return Log.info("Using \(sensor.title) as the \(noun).") }
            let others = selection.candidates.filter { $0.sensor.kind == role.kind }
            Log.info("No \(noun)." + others.map { " Not using \($0.sensor.title): \($0.reason)." }.joined())
        }
        log(.displayAccelerometer)
        for candidate in selection.candidates { log(Role(claiming: candidate.sensor.kind)) }
        updates.listen { log($0.role) }
    }
}
