import UprightHardware
import UprightLinux
import UprightText

/// Changes the owner's sensor entries and puts them in force, or leaves everything as it was.
struct LocalHwdb {
    var directory: String = HwdbFile.localDirectory
    /// Compiles hwdb, and has udev look at the devices with these sysfs paths again.
    var reload: ([String]) throws(CommandError) -> Void = Self.reloadSystem
    /// The udev properties of the device with a sysfs path.
    var properties: (String) -> [String: String] = { DeviceRecord(sysPath: $0)?.properties ?? [:] }

    var file: HwdbFile { .sensors(in: directory) }

    /// The entries of every file, in the order in which they override each other.
    private var records: [(file: HwdbFile, record: HwdbText.Record)] {
        HwdbFile.all(in: directory).flatMap { file in ((try? file.read().records) ?? []).map { (file, $0) } }
    }

    /// The file and line of each entry that gives the sensor a matrix or a tilt sign.
    func places(mounting keys: HwdbKeys) -> [String] {
        records.filter { _, record in
            record.entry.matches(keys) && HwdbEntry.measuredProperties.contains { record.entry[$0] != nil }
        }.map { "\($0.path), line \($1.lines.lowerBound)" }
    }

    /// Finds out now what would otherwise fail after the poses.
    func checkAccess() throws(CommandError) {
        var target = file.path
        do throws(Errno) {
            try Files.checkWritable(
                Files.ancestors(of: directory).prefix(2).first(where: Files.exists) ?? directory)
            target = try Files.destination(of: file.path)
            if target != file.path, let folder = Files.ancestors(of: target).dropFirst().first {
                try Files.checkWritable(folder + "/")
            }
        } catch {
            let link = target == file.path ? "" : ", a link to \(target.printable)"
            let remedy = error == .permissionDenied ? " Run this with sudo." : ""
            throw .failed("cannot change \(file.path)\(link): \(error).\(remedy)")
        }
        guard target != "/dev/null" else {
            throw .failed("\(file.path) is masked by a link to /dev/null. Remove the link first.")
        }
        _ = try read()
    }

    /// Saves the result in place of any that was saved for this sensor before.
    func save(_ result: CalibrationResult) throws(CommandError) {
        let device = result.sensor.sysPath
        let lock = try lock()
        defer { withExtendedLifetime(lock) {} }
        let others = records.filter { $0.file != file || !$0.record.isSaved }
        guard let entry = result.entryToSave(keeping: properties(device), beside: others.map(\.record.entry))
        else { throw .failed("udev looks nothing up in hwdb for this sensor.") }
        let old = try read()
        let new = old.saving(entry) { $0.matches(result.keys) }
        try change(from: old, to: new, for: [device]) { () throws(CommandError) in
            let found = properties(device)
            let measured = entry.properties.filter { HwdbEntry.measuredProperties.contains($0.name) }
            guard let lost = measured.first(where: { found[$0.name] != $0.value }) else { return }
            let rival = others.last {
                $0.file.path > file.path && $0.record.entry.matches(result.keys)
                    && $0.record.entry[lost.name] != nil
            }
            let cause =
                rival.map { "\($0.file.path.printable), line \($0.record.lines.lowerBound), overrides it." }
                ?? "A udev rule may override it: see 'udevadm test \(device.printable)'."
            throw .failed(
                "the entry did not take effect: \(lost.name) is \(found[lost.name]?.quoted ?? "not set"). \(cause)"
            )
        }
    }

    /// Removes every saved entry, and returns what it has removed of each.
    func undo(for devices: [String]) throws(CommandError) -> [HwdbEntry] {
        guard try read().records.contains(where: \.isSaved) else { return [] }
        try checkAccess()
        let lock = try lock()
        defer { withExtendedLifetime(lock) {} }
        let old = try read()
        try change(from: old, to: old.removingSaved(), for: devices) { () throws(CommandError) in }
        return old.records.filter(\.isSaved).map(\.entry.withoutOwnersProperties)
    }

    private func change(
        from old: HwdbText, to new: HwdbText, for devices: [String], verify: () throws(CommandError) -> Void
    ) throws(CommandError) {
        let existed = Files.exists(file.path)
        try write(new)
        do {
            try reload(devices)
            try verify()
        } catch let failure {
            do {
                try write(old)
                // A link that led nowhere now leads to an empty file.
                if !existed { try? Files.remove(Files.resolved(file.path)) }
            } catch {
                throw .failed("\(failure) Putting the file back failed too: \(error)")
            }
            // If this fails, so did the first time, and nothing came into force.
            try? reload(devices)
            throw .failed("\(failure) \(file.path) is as it was.")
        }
    }

    /// Keeps a second `calibrate` out until the descriptor is closed.
    private func lock() throws(CommandError) -> FileDescriptor {
        do throws(Errno) {
            if !Files.exists(directory) { try Files.makeDirectory(directory) }
            return try Files.lock(directory)
        } catch {
            throw .failed(
                "cannot change \(file.path): \(error == .wouldBlock ? "it is being changed" : "\(error)").")
        }
    }

    private func read() throws(CommandError) -> HwdbText {
        do { return try file.read() } catch { throw .failed(error.description) }
    }

    private func write(_ text: HwdbText) throws(CommandError) {
        do { try file.write(text) } catch { throw .failed(error.description) }
    }

    private static func reloadSystem(_ devices: [String]) throws(CommandError) {
        try Program.run(["systemd-hwdb", "update"], timeout: 20)
        // udevd notices a new database by itself, but looks only every few seconds.
        try Program.run(["udevadm", "control", "--reload"])
        if !devices.isEmpty {
            try Program.run(["udevadm", "trigger", "--action=change", "--settle"] + devices)
        }
    }
}
