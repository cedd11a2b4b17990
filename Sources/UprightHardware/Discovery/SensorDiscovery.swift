import OrientationCore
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

    package var onCatalog: (Catalog) -> Void = { _ in }
    package var onDisplay: (Display) -> Void = { _ in }

    /// The parents of twins, for the next daemon.
    private let twinsFile: RuntimeFile = RuntimeFile("twins")
    private var twinParents: [String: [String]]
    private let loop: EventLoop
    private let results: Mailbox<(sysPath: String, generation: Int, sensors: [Sensor])>
    private var monitor: UdevMonitor?
    private var devices: [String: Entry] = [:]
    private var lastGeneration: Int = 0
    private var display: Display = Display()
    private var isPublishing: Bool = false
    private var catalog: Catalog = Catalog() {
        didSet { if isPublishing, catalog != oldValue { onCatalog(catalog) } }
    }

    package init(simulating simulated: [Sensor], on loop: EventLoop) throws(Errno) {
        self.loop = loop
        twinParents = twinsFile.read().reduce(into: [:]) { $0[$1.first ?? ""] = Array($1.dropFirst()) }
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
        onCatalog(catalog)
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
        var found = display
        // Once the size is known it is not read again, because that would wait for any mode change.
        found.shape =
            found.shape ?? BuiltInDisplay.find().map { PanelShape(width: $0.width, height: $0.height) }
        let words = DeviceRecord.all(in: ["drm"]).compactMap { $0.properties["UPRIGHT_PANEL_ORIENTATION"] }
        found.upright = words.compactMap(SensorOrientation.init).first ?? found.upright
        guard found != display else { return }
        display = found
        onDisplay(found)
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

    private func saveTwins() {
        let all = twinParents.merging(catalog.twinParents) { $1 }
        guard all != twinParents else { return }
        twinParents = all
        twinsFile.write(all.map { [$0.key] + $0.value })
    }

    private func accept(_ found: [Sensor], at sysPath: String, generation: Int) {
        guard let entry = devices[sysPath], entry.generation == generation else { return }
        devices[sysPath]?.isProbing = false
        var sensors = found
        for index in sensors.indices {
            sensors[index].device.generation = generation
            let parents = twinParents[sensors[index].twinKey] ?? []
            if parents.contains(where: { sysPath.hasPrefix($0 + "/") }) {
                sensors[index].twinParents = parents
            }
        }
        for sensor in sensors where !catalog[sysPath].contains(sensor) {
            for problem in sensor.problems { Log.warning("\(sensor.title): \(problem)") }
        }
        catalog[sysPath] = sensors
        saveTwins()
        let delays = entry.record.driver?.reprobeDelays(after: found) ?? []
        devices[sysPath]?.incompleteProbes = delays.isEmpty ? 0 : entry.incompleteProbes + 1
        if entry.isStale {
            probe(sysPath)
        } else if let delay = delays.dropFirst(entry.incompleteProbes).first {
            loop.schedule(after: delay) { [self] in probe(sysPath) }
        }
    }
}
