import UprightLinux
import UprightSettings
import UprightText

/// The settings in force, and what was wrong with the file that they came from.
final class Configuration {
    let path: String
    /// The settings, at each reload.
    let changes: Broadcast<Settings> = Broadcast()
    private(set) var settings: Settings = Settings()
    private(set) var problems: [String] = []

    /// A broken file must not stop the screen from turning. Only a `--config` that names no file is fatal.
    init(path: String) throws(FatalError) {
        self.path = path
        guard let failure = load() else { return }
        guard !failure.isMissing else { throw FatalError("\(failure). Check the path given to --config.") }
        // The file may have switched the hinge off, or corrected its calibration.
        settings[.hinge].choice = .off
        report(["\(failure). Using the defaults, with the hinge off."])
    }

    func reload() {
        if SettingsFile.couldBlock(path) {
            report(["\(path.printable) is not a regular file. Keeping the running settings."])
        } else if let failure = load() {
            report(["\(failure). Keeping the running settings."])
        } else {
            Log.info("Reloaded \(path).")
        }
        changes.send(settings)
    }

    private func load() -> SettingsFile.Unreadable? {
        do {
            let file = try SettingsFile(path: path, running: settings)
            settings = file.settings
            report(file.problems)
            return nil
        } catch {
            return error
        }
    }

    private func report(_ problems: [String]) {
        self.problems = problems
        problems.forEach(Log.warning)
    }
}
