import UprightLinux
import UprightModel

/// Keeps a catalog of the sensors as they come and go.
///
/// Each device is probed on a thread of its own, so that one which hangs holds up nothing else.
package final class SensorDiscovery {
    private struct Entry {
        var record: DeviceRecord
        let generation: Int
        var isProbing: Bool = false
        /// Whether udev sent another event during the probe.
        var isStale: Bool = false
        /// Probes in a row after which its driver wanted another.
        var incompleteProbes: Int = 0
    }

    package let catalogs: Broadcast<Catalog> = Broadcast()
    /// Sends the built-in display once it is found. Later looks would wait for any mode change.
    package let displays: Broadcast<BuiltInDisplay> = Broadcast()

    private let loop: EventLoop
    private let results: Mailbox<(sysPath: String, generation: Int, sensors: [Sensor])>
    private var monitor: UdevMonitor?
    private var devices: [String: Entry] = [:]
    private var lastGeneration: Int = 0
    private var hasDisplay: Bool = false
    private var isPublishing: Bool = false
    private var catalog: Catalog = Catalog() {
        didSet { if isPublishing, catalog != oldValue { catalogs.send(catalog) } }
    }

    package init(simulating simulated: [Sensor], on loop: EventLoop) throws(Errno) {
        self.loop = loop
        results = try Mailbox()
        catalog[""] = simulated
        results.deliver(on: loop) { [self] in accept($0.sensors, at: $0.sysPath, generation: $0.generation) }
        do {
            let subsystems = DeviceRecord.sensorSubsystems + ["drm", "hwmon"]
            monitor = try UdevMonitor(subsystems: subsystems, on: loop) { [self] in handle($0) }
        } catch {
            Log.warning("Cannot listen to udev: \(error). Sensors that are plugged in later will be missed.")
        }
    }

    /// Whether every device that is known has been probed.
    package var isComplete: Bool { !devices.values.contains(where: \.isProbing) }

    /// Sends the catalog, now and at each change. Held back at first, or the first device to answer would win.
    package func startPublishing() {
        isPublishing = true
        catalogs.send(catalog)
    }

    /// Asks udev for all devices: at the start, and when events may have been missed.
    package func rescan() {
        let records = DeviceRecord.ofInterest()
        let present = Set(records.map(\.sysPath))
        for path in Array(devices.keys) + catalog.joysticks.keys where !present.contains(path) {
            remove(path)
        }
        records.forEach(note)
        findDisplay()
    }

    private func handle(_ event: UdevMonitor.Event) {
        switch event {
        case .present(let record) where record.subsystem == "drm": findDisplay()
        // The SMC's light file appears after its platform device, and before its hwmon device.
        case .present(let record) where record.subsystem == "hwmon":
            if record.properties["ACTION"] == "add" { rescan() }
        case .present(let record): note(record)
        case .removed(let record): remove(record.sysPath)
        case .lost: rescan()
        }
    }

    private func findDisplay() {
        guard !hasDisplay, let display = BuiltInDisplay.find() else { return }
        hasDisplay = true
        displays.send(display)
    }

    private func note(_ record: DeviceRecord) {
        catalog.joysticks[record.sysPath] = record.joystickParent
        guard record.driver != nil else { return forgetSensors(at: record.sysPath) }
        lastGeneration += 1
        devices[record.sysPath, default: Entry(record: record, generation: lastGeneration)].record = record
        probe(record.sysPath)
    }

    private func remove(_ sysPath: String) {
        catalog.joysticks[sysPath] = nil
        forgetSensors(at: sysPath)
    }

    private func forgetSensors(at sysPath: String) {
        if devices.removeValue(forKey: sysPath) != nil { catalog[sysPath] = [] }
    }

    private func probe(_ sysPath: String) {
        guard var entry = devices[sysPath] else { return }
        defer { devices[sysPath] = entry }
        entry.isStale = entry.isProbing
        guard !entry.isProbing else { return }
        do {
            try Thread.detach(name: "probe") { [results, entry] in
                results.post((sysPath, entry.generation, entry.record.probe()))
            }
            entry.isProbing = true
        } catch {
            Log.warning("\(entry.record.sysName): cannot start a thread to examine it: \(error).")
        }
    }

    private func accept(_ found: [Sensor], at sysPath: String, generation: Int) {
        guard let entry = devices[sysPath], entry.generation == generation else { return }
        devices[sysPath]?.isProbing = false
        var sensors = found
        for index in sensors.indices { sensors[index].device.generation = generation }
        for sensor in sensors where !catalog[sysPath].contains(sensor) {
            for problem in sensor.problems { Log.warning("\(sensor.title): \(problem)") }
        }
        catalog[sysPath] = sensors
        let delays = entry.record.driver?.reprobeDelays(after: found) ?? []
        devices[sysPath]?.incompleteProbes = delays.isEmpty ? 0 : entry.incompleteProbes + 1
        if entry.isStale {
            probe(sysPath)
        } else if let delay = delays.dropFirst(entry.incompleteProbes).first {
            loop.schedule(after: delay) { [self] in probe(sysPath) }
        }
    }
}
