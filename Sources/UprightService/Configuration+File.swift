import UprightEngine
import UprightLinux
import UprightSettings
import UprightText

extension Configuration {
    /// A broken file must not stop the screen from turning. Only a `--config` that names no file is fatal.
    init(loading path: String) throws(FatalError) {
        self.init()
        self.path = path
        guard let failure = load() else { return }
        guard !failure.isMissing else { throw FatalError("\(failure). Check the path given to --config.") }
        // The file may have switched the hinge off, or corrected its calibration.
        settings[.hinge].choice = .off
        report(["\(failure). Using the defaults, with the hinge off."])
    }

    mutating func reload() {
        if SettingsFile.couldBlock(path) {
            report(["\(path.printable) is not a regular file. Keeping the running settings."])
        } else if let failure = load() {
            report(["\(failure). Keeping the running settings."])
        } else {
            Log.info("Reloaded \(path).")
        }
    }

    private mutating func load() -> SettingsFile.Unreadable? {
        do {
            let file = try SettingsFile(path: path, running: settings)
            settings = file.settings
            report(file.problems)
            return nil
        } catch {
            return error
        }
    }

    private mutating func report(_ problems: [String]) {
        self.problems = problems
        problems.forEach(Log.warning)
    }
}
