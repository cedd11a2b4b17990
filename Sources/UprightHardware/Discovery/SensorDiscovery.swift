import UprightLinux

/// Keeps a catalog of the sensors as they come and go.
///
/// Each device is probed on a thread of its own, so that one which hangs holds up nothing else.
package final class SensorDiscovery {
    private struct Entry {
        var record: DeviceRecord
        let plugging: Int
        var isProbing: Bool = false
        /// Whether udev spoke again during the probe.
        var isStale: Bool = false
    }

    private struct Finding: Sendable {
        let sysPath: String
        let plugging: Int
        let sensors: [Sensor]
    }

    package private(set) var catalog: Catalog = Catalog()
    package var onChange: () -> Void = {}
    /// Called when a graphics device comes or changes, which is when the panel's shape can be learnt.
    package var onDisplayChange: () -> Void = {}

    private let findings: Mailbox<Finding>
    private var monitor: UdevMonitor?
    private var devices: [String: Entry] = [:]
    private var pluggings: Int = 0

    package init(simulating simulated: [Sensor], on loop: EventLoop) throws(Errno) {
        findings = try Mailbox()
        catalog.simulated = simulated
        findings.deliver(on: loop) { [weak self] in self?.accept($0) }
        do {
            monitor = try UdevMonitor(subsystems: Probe.subsystems + ["drm", "hwmon"], on: loop) {
                [weak self] in
                self?.handle($0)
            }
        } catch {
            Log.warning("Cannot listen to udev: \(error). Sensors that are plugged in later will be missed.")
        }
        rescan()
    }

    /// Whether every device that is known has been probed.
    package var isComplete: Bool { !devices.values.contains(where: \.isProbing) }

    /// Asks udev afresh, for when events may have been missed.
    package func rescan() {
        let records = DeviceRecord.all(in: Probe.subsystems, where: Probe.isOfInterest)
        let present = Set(records.map(\.sysPath))
        for path in Array(devices.keys) + catalog.joysticks.keys where !present.contains(path) {
            remove(path)
        }
        records.forEach(note)
    }

    /// Switches off the buffers that a killed daemon left on, which drain the battery.
    package func releaseAbandonedBuffers() {
        for (path, entry) in devices where entry.record.subsystem == "iio" {
            guard catalog.hardware[path]?.isEmpty == false else { continue }
            let device = IIODevice(entry.record)
            try? Thread.detach(name: "tidy") { device.releaseAbandonedBuffer() }
        }
    }

    private func handle(_ event: UdevMonitor.Event) {
        switch event {
        case .present(let record) where record.subsystem == "drm": onDisplayChange()
        // The SMC's light file appears after its platform device, and before its hwmon device.
        case .present(let record) where record.subsystem == "hwmon":
            if record.properties["ACTION"] == "add" { rescan() }
        case .present(let record): note(record)
        case .removed(let record): remove(record.sysPath)
        case .lost: rescan()
        }
    }

    private func note(_ record: DeviceRecord) {
        let joysticks = catalog.joysticks
        if Probe.isOfInterest(sysPath: record.sysPath) { catalog.noteIfJoystick(record) }
        if catalog.joysticks != joysticks { onChange() }
        guard Probe.isCandidate(record) else { return forgetSensors(at: record.sysPath) }
        pluggings += 1
        devices[record.sysPath, default: Entry(record: record, plugging: pluggings)].record = record
        probe(record.sysPath)
    }

    private func remove(_ sysPath: String) {
        catalog.joysticks[sysPath] = nil
        forgetSensors(at: sysPath)
    }

    private func forgetSensors(at sysPath: String) {
        devices[sysPath] = nil
        if catalog.hardware.removeValue(forKey: sysPath) != nil { onChange() }
    }

    private func probe(_ sysPath: String) {
        guard var entry = devices[sysPath] else { return }
        defer { devices[sysPath] = entry }
        entry.isStale = entry.isProbing
        guard !entry.isProbing else { return }
        do {
            try Thread.detach(name: "probe") { [findings, entry] in
                findings.post(
                    Finding(
                        sysPath: sysPath, plugging: entry.plugging, sensors: Probe.sensors(of: entry.record)))
            }
            entry.isProbing = true
        } catch {
            Log.warning("\(entry.record.sysName): cannot start a thread to examine it: \(error).")
        }
    }

    private func accept(_ finding: Finding) {
        guard let entry = devices[finding.sysPath], entry.plugging == finding.plugging else { return }
        devices[finding.sysPath]?.isProbing = false
        var sensors = finding.sensors
        for index in sensors.indices { sensors[index].plugging = finding.plugging }
        if catalog.hardware.updateValue(sensors, forKey: finding.sysPath) != sensors {
            for sensor in sensors {
                for problem in sensor.report.problems { Log.warning("\(sensor.title): \(problem)") }
            }
            onChange()
        }
        if entry.isStale { probe(finding.sysPath) }
    }
}
