import UprightLinux
import UprightText

/// The file that `calibrate --hinge` writes: the id of a hinge sensor, or the whole mounting of two accelerometers.
struct HingeCalibrationFile {
    private(set) var settings: Settings = Settings()
    private(set) var problems: [String] = []
    private var exists: Bool = false

    init(beside configuration: String) {
        let path = HingeSettings.calibrationPath(beside: configuration)
        exists = path != configuration && (Files.exists(path) || Files.linkTarget(of: path) != nil)
        guard exists else { return }
        guard !SettingsFile.couldBlock(path) else {
            problems = ["\(path.printable) is not a regular file."]
            return
        }
        do {
            let file = try SettingsFile(path: path)
            settings.hinge = file.settings.hinge
            settings[.hinge] = file.settings[.hinge]
            problems = file.problems
            let missing = Self.missingKeys(in: file)
            guard problems.isEmpty, !missing.isEmpty else { return }
            problems = [
                "\(path.printable) lacks \(missing.joined(separator: ", ")), so the hinge is off. "
                    + "Run 'sudo uprightctl calibrate --hinge'."
            ]
        } catch {
            problems = ["\(error)."]
        }
    }

    /// Whether the file is sound, and the configuration has overridden nothing of it.
    func isInForce(under outcome: Settings) -> Bool {
        exists && problems.isEmpty && outcome.hinge == settings.hinge
            && outcome[.hinge].choice == settings[.hinge].choice
    }

    private static func missingKeys(in file: SettingsFile) -> [String] {
        guard file.settings[.hinge].choice == .automatic else { return [] }
        return Key.all.filter { $0.section == "Hinge" && $0.name != "Sensor" }
            .filter { !file.givenKeys.contains($0.path) }.map(\.name)
    }
}
