import OrientationCore
import UprightModel

/// What is known of each accelerometer's noise, and whether it has frozen, by its id. It outlives the daemon,
/// since a chip that is frozen from the start cannot be told from a quiet one.
struct ChipStore: Sendable {
    private var chips: [String: FreezeDetector.Findings] = [:]
    private var isSaved: Bool = true

    /// A line is "ID NOISE X Y Z", where an axis is the value at which it is frozen, or "-".
    init(lines: [[String]]) {
        for words in lines where words.count == 5 {
            var findings = FreezeDetector.Findings()
            findings.noise = FreezeDetector.Findings.Noise(rawValue: words[1]) ?? .unknown
            findings.frozenAt = words.suffix(3).map { Double($0) }
            chips[words[0]] = findings
        }
    }

    subscript(sensor: Sensor) -> FreezeDetector.Findings {
        get { (sensor.kind == .accelerometer ? chips[sensor.id] : nil) ?? FreezeDetector.Findings() }
        set {
            guard sensor.kind == .accelerometer, self[sensor] != newValue else { return }
            chips[sensor.id] = newValue
            isSaved = false
        }
    }

    mutating func takeUnsavedLines() -> [[String]]? {
        guard !exchange(&isSaved, with: true) else { return nil }
        return chips.sorted { $0.key < $1.key }.map { id, findings in
            [id, findings.noise.rawValue] + findings.frozenAt.map { $0?.description ?? "-" }
        }
    }
}
