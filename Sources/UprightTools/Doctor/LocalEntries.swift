import OrientationCore
import UprightHardware

/// The owner's hwdb entries for sensors, held against the sensors that are present.
struct LocalEntries: Equatable {
    enum State { case inForce, notApplied, unmatched }

    struct Entry: Equatable {
        /// File and line.
        var place: String
        var state: State
        var setsMatrix: Bool
    }

    var entries: [Entry] = []
    /// Lines that systemd skips, each with its place.
    var problems: [String] = []
    var unreadable: [String] = []
    /// The match line that an entry for the accelerometer should have.
    var pattern: String?
}

extension LocalEntries {
    init(in directory: String, for sensors: [SensorReport]) {
        let devices = sensors.compactMap { DeviceRecord(sysPath: $0.sysPath) }
            .map { (record: $0, keys: HwdbKeys(sysPath: $0.sysPath)) }
        let accelerometers = sensors.filter { $0.kind == .accelerometer && !$0.sysPath.isEmpty }
        // The list is in order of rank, so one that is passed over may come first.
        let accelerometer = accelerometers.first { $0.usage == .inUse } ?? accelerometers.first
        pattern = accelerometer.flatMap { HwdbKeys(sysPath: $0.sysPath).pattern }
        let found = read(directory)
        for (place, entry) in found {
            let targets = devices.filter { entry.matches($0.keys) }
            // Another entry for the same sensor may override this one's value.
            let isApplied = targets.allSatisfy { device in
                entry.properties.allSatisfy { property in
                    let value = device.record.properties[property.name] ?? ""
                    return found.contains {
                        $0.entry[property.name] == value && $0.entry.matches(device.keys)
                    }
                }
            }
            let state: State = targets.isEmpty ? .unmatched : isApplied ? .inForce : .notApplied
            entries.append(
                Entry(place: place, state: state, setsMatrix: entry[HwdbEntry.matrixProperty] != nil))
        }
    }

    private mutating func read(_ directory: String) -> [(place: String, entry: HwdbEntry)] {
        var found: [(place: String, entry: HwdbEntry)] = []
        for file in HwdbFile.all(in: directory) {
            do {
                let text = try file.read()
                // Files for keyboards and mice are none of our business. Zeros are dropped to see into UTF-16.
                let letters = text.bytes.filter { $0 != 0 }
                let words = ["sensor:", "ACCEL_"]
                guard
                    letters.indices.contains(where: { start in
                        words.contains { letters[start...].starts(with: $0.utf8) }
                    })
                else { continue }
                problems += text.problems.prefix(5).map { "\(file.path):\($0.line): \($0.description)" }
                found += text.records.filter {
                    $0.entry.isForSensors || $0.entry[HwdbEntry.matrixProperty] != nil
                }
                .map { ("\(file.path):\($0.lines.lowerBound)", $0.entry) }
            } catch {
                unreadable.append(error.description)
            }
        }
        return found
    }
}
