import OrientationCore
import UprightCommandLine
import UprightLinux
import UprightText

extension Option {
    fileprivate static let save: Option = Option(
        "save", help: "Save the result and use it at once (needs root)")
    fileprivate static let undo: Option = Option("undo", help: "Remove what --save saved (needs root)")
    fileprivate static let hinge: Option = Option(
        "hinge", help: "Set up tablet mode on a convertible instead, and save it")
    fileprivate static let yes: Option = Option(
        "yes", letter: "y", help: "Accept the result; with --hinge, enable the switch")
    fileprivate static let matrix: Option = Option(
        "matrix", value: "MATRIX", help: "Skip the poses, and use this matrix")
    fileprivate static let picture: Option = Option(
        "picture", value: "EDGE", choices: SensorOrientation.allCases.map(\.rawValue),
        help: "Say where on the panel the picture's top lies")
    fileprivate static let showPicture: Option = Option(
        "show-picture", help: "Only print where the picture's top lies")
}

extension Command {
    static let calibrate: Command = Command(
        name: "calibrate", summary: "Fix a screen that turns the wrong way",
        details: """
            It asks you to hold the device in four poses, works out how the accelerometer
            is mounted, and prints the hwdb entry for this machine. Nothing is changed
            without --save, which writes to \(HwdbFile.sensors().path).
            """,
        options: [.save, .undo, .yes, .matrix, .picture, .showPicture, .hinge, .session],
        exclusive: [(.undo, .save), (.undo, .matrix), (.hinge, .matrix)]
            + [.undo, .matrix, .hinge].map { (.picture, $0) }
            + [.save, .undo, .matrix, .hinge, .picture].map { (.showPicture, $0) },
        example: "sudo uprightctl calibrate --save"
    ) { arguments throws(CommandError) in
        if arguments.has(.showPicture) {
            Output.line(try UserSession().pictureEdge().rawValue)
            return 0
        }
        if arguments.has(.hinge) {
            return try HingeSetup(arguments).run(undoing: arguments.has(.undo), asking: !arguments.has(.yes))
        }
        guard arguments.has(.undo) else { return try Calibrator(arguments).run() }
        try undoCalibration()
        return 0
    }
}

/// The steps of `calibrate` around the dialogue.
private struct Calibrator {
    /// Seconds for the daemon to hear from udev and look at the sensor again.
    private static let reloadTimeout: Double = 10

    private let arguments: Arguments
    private let given: MountMatrix?
    private let daemon: DaemonConnection
    private let hwdb: LocalHwdb = LocalHwdb()

    init(_ arguments: Arguments) throws(CommandError) {
        self.arguments = arguments
        do {
            given = try arguments[.matrix].map(MountMatrix.init(parsing:))
        } catch {
            throw .usage(UsageError("--matrix is not like '0, 1, 0; -1, 0, 0; 0, 0, 1': \(error)."))
        }
        daemon = try DaemonConnection(arguments)
    }

    func run() throws(CommandError) -> Int32 {
        let sensor = try daemon.accelerometer()
        let keys = HwdbKeys(sysPath: sensor.sysPath)
        if arguments.has(.save) {
            guard keys.pattern != nil else {
                throw .failed(
                    "udev looks nothing up in hwdb for \(sensor.name.printable). "
                        + "Run this without --save, to get lines for the configuration.")
            }
            try hwdb.checkAccess()
        }
        let rival = try daemon.sensors().displayRivals(under: daemon.status().settings).first
        let isAsking = given == nil && !arguments.has(.yes)
        warnIfNotInDisplay(sensor, rival: isAsking ? nil : rival)
        let picture = Picture(daemon: daemon, statedEdge: arguments[.picture].flatMap(SensorOrientation.init))
        let outcome: CalibrationDialogue.Outcome =
            if let given { .confirmed(given) } else {
                try CalibrationDialogue(daemon).measureMatrix(
                    of: sensor, rival: rival, picture: picture, asking: isAsking)
            }
        switch outcome {
        case .interrupted(let signal):
            Output.note("Stopped. Nothing was changed.")
            return 128 + signal.number
        case .unanswered(let matrix):
            try conclude(CalibrationResult(matrix: matrix, sensor: sensor, keys: keys), saving: false)
            if arguments.has(.save) {
                throw .failed("not saved, because no answer came. --yes skips the question.")
            }
        case .confirmed(let matrix):
            try conclude(
                CalibrationResult(matrix: matrix, sensor: sensor, keys: keys), saving: arguments.has(.save))
        }
        return 0
    }

    private func warnIfNotInDisplay(_ sensor: SensorReport, rival: SensorReport?) {
        if let location = sensor.location, location != "display" {
            Output.note(
                "Warning: the configuration chooses \(sensor.title), which says that it is in the "
                    + "\(location.printable). No matrix makes such a sensor follow the lid.")
        } else if let rival {
            Output.note(
                "Warning: \(sensor.title) may be the keyboard's sensor, and \(rival.title) the screen's. "
                    + "To check that, run this without --yes and --matrix.")
        }
    }

    private func conclude(_ result: CalibrationResult, saving: Bool) throws(CommandError) {
        // A signal must not come between writing the file and checking it.
        if saving { UnixSignal.block(UnixSignal.endings) }
        Output.carryOnWithoutReader()
        // The entry is shown even if this fails.
        let saved = Result { () throws(CommandError) in if saving { try hwdb.save(result) } }
        present(result)
        try saved.get()
        if saving { confirmSaved(result) } else { offerToSave(result) }
        warnOfOverrides(result)
    }

    private func present(_ result: CalibrationResult) {
        if !Terminal.canDraw, given == nil { Output.line() }
        Self.say("The mount matrix of \(result.sensor.name.printable) is \(result.matrix)")
        if result.isInForce { Self.say("The daemon uses that already.") }
        Output.line()
        guard let entry = result.entryForSystemd(keeping: hwdb.properties(result.sensor.sysPath)) else {
            Self.say("udev looks nothing up in hwdb for it. Put this in the daemon's configuration:")
            return Output.line(
                "\n[Accelerometer]\nMountMatrix=\(result.matrix)\nTiltSign=\(result.tiltSign.rawValue)")
        }
        Self.say(
            result.keys.machine.modalias.isEmpty
                ? "This machine has no DMI data, so its hwdb entry is for it alone. To mend it for everyone, "
                    + "send the matrix to the maintainer of its device tree."
                : "To mend this model for everyone, send this entry for hwdb.d/60-sensor.hwdb to "
                    + "https://github.com/systemd/systemd:")
        let name = result.keys.machine.name.map { ["# " + $0] } ?? []
        ([""] + name + entry.lines + [""]).forEach { Output.line($0.printable) }
        Output.line("For your report, it matches this exact key, which is one line:")
        let key = (result.keys.lookups.first ?? "").printable
        Output.line(Output.fitted(key, margin: 0, cutsWords: true).styled(.dim))
        Output.line()
    }

    private func offerToSave(_ result: CalibrationResult) {
        guard result.keys.pattern != nil, !result.isInForce else { return }
        Output.line("Nothing is saved yet. To use it on this machine, run:")
        Output.line("  sudo uprightctl calibrate --save --matrix '\(result.matrix)'")
    }

    private func confirmSaved(_ result: CalibrationResult) {
        Self.say("Saved in \(hwdb.file.path).")
        if (try? awaitDaemon(using: result)) == true {
            Self.say("The daemon uses it now.")
        } else if Self.overrides(of: result).isEmpty {
            Output.note("Warning: the daemon does not use it yet. Restart it, or run 'uprightctl doctor'.")
        }
        Output.line("To undo it: sudo uprightctl calibrate --undo")
    }

    private func awaitDaemon(using result: CalibrationResult) throws(CommandError) -> Bool {
        let deadline = Uptime.awake + Self.reloadTimeout
        while Self.overrides(of: result).isEmpty, Uptime.awake < deadline {
            let sensor = try daemon.accelerometer()
            if CalibrationResult(matrix: result.matrix, sensor: sensor, keys: result.keys).isInForce {
                return true
            }
            try daemon.run(for: 0.1)
        }
        return false
    }

    private func warnOfOverrides(_ result: CalibrationResult) {
        let keys = Self.overrides(of: result)
        guard !keys.isEmpty, result.keys.pattern != nil else { return }
        let path = (try? daemon.status().configurationPath.printable) ?? "the configuration"
        Output.note(
            "Warning: \(path) overrides hwdb. Remove \(keys.joined(separator: " and ")) from it, "
                + "and have the daemon reload it.")
    }

    /// The keys of the configuration that come before hwdb.
    private static func overrides(of result: CalibrationResult) -> [String] {
        let mounting = result.sensor.mounting
        return [("MountMatrix", mounting?.matrixOrigin), ("TiltSign", mounting?.tiltSignOrigin)]
            .filter { $0.1 == .configuration }.map(\.0)
    }

    private static func say(_ text: String) {
        Output.line(Output.fitted(text, margin: 0))
    }
}
