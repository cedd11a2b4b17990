import OrientationCore
import UprightCommandLine
import UprightHardware
import UprightProtocol
import UprightSettings
import UprightText

extension Command {
    static let sensors: Command = Command(
        name: "sensors", summary: "List the sensors, and how each is read",
        details:
            "Without the daemon, or with --config, it looks at the hardware itself, and\nshows what the daemon would choose.",
        options: [.json, .config, .session], example: "uprightctl sensors"
    ) { arguments throws(CommandError) in
        let list = try SensorList(arguments)
        if arguments.has(.json) { Output.line(list.json.line) } else { list.show() }
        return 0
    }
}

extension Option {
    static let config: Option = Option("config", value: "FILE", help: "Try this configuration file")
}

/// The sensors, as the daemon or a survey sees them.
private struct SensorList {
    private let reports: [SensorReport]
    /// Nil for a survey.
    private let claimants: [SensorKind: [ClientProcess]]?

    init(_ arguments: Arguments) throws(CommandError) {
        if !arguments.has(.config), let daemon = try? DaemonConnection(arguments),
            daemon.provider() == .upright
        {
            reports = Self.ordered(try daemon.sensors())
            claimants = try daemon.status().claims.mapValues { $0.map(daemon.process) }
            return
        }
        if !arguments.has(.config) { Output.note("uprightd is not running. This is what it would find.") }
        var settings = Settings()
        do {
            let file = try SettingsFile(path: arguments[.config] ?? SettingsFile.defaultPath)
            for problem in file.problems { Output.note("warning: " + problem) }
            settings = file.settings
        } catch {
            guard !arguments.has(.config) else { throw .failed(error.description) }
            Output.note("warning: \(error). Using the defaults.")
        }
        reports = Self.ordered(SensorSurvey.reports(settings: settings))
        claimants = nil
    }

    var json: JSON {
        let sensors = reports.map {
            JSON.object($0.fields.merging(["claimed_by": .array(holders(of: $0).map(\.json))]) { $1 })
        }
        return ["from_daemon": JSON(claimants != nil), "sensors": .array(sensors)]
    }

    func show() {
        if reports.isEmpty { Output.line("No sensors found. Run 'uprightctl doctor' to see why.") }
        for (index, report) in reports.enumerated() {
            if index > 0 { Output.line() }
            Output.line("\(report.kind.label) \(report.name.printable)".styled(.bold))
            for case (let label, let text?) in rows(of: report) where !text.isEmpty {
                Output.row(label, text.printable, indent: 2)
            }
        }
    }

    /// By kind, with the one in use first.
    private static func ordered(_ reports: [SensorReport]) -> [SensorReport] {
        SensorKind.allCases.flatMap { kind in
            [.inUse, .spare, .ignored].flatMap { usage in
                reports.filter { $0.kind == kind && $0.usage == usage }
            }
        }
    }

    private func holders(of report: SensorReport) -> [ClientProcess] {
        report.usage == .inUse ? claimants?[report.kind] ?? [] : []
    }

    private func rows(of report: SensorReport) -> [(label: String, text: String?)] {
        func because(_ reason: String) -> String { reason.isEmpty ? "" : ": " + reason }
        let (activity, mounting) = (report.activity, report.mounting)
        let names = holders(of: report).map(\.description).joined(separator: ", ")
        let isClaimable = claimants != nil && report.usage == .inUse
        let usage = report.usage == .inUse ? "in use" : report.usage.rawValue
        let tie = report.isTied ? ", on no better evidence" : ""
        return [
            ("Role", usage + because(report.usageReason + tie)),
            ("Id", report.id), ("Device", report.sysPath), ("Location", report.location),
            ("Read by", report.method.rawValue + because(report.methodReason)),
            ("Matrix", mounting.map { "\($0.matrix) (\($0.matrixOrigin.phrase))" }),
            ("Overrides", mounting?.overriddenMatrix.map { "\($0) (from the kernel)" }),
            ("Tilt sign", mounting.map { "\($0.tiltSign.rawValue) (\($0.tiltSignOrigin.phrase))" }),
            ("Claimed by", isClaimable && names.isEmpty ? "nobody" : names),
            ("Last sample", activity.sampleAge.map { $0 < 1 ? "just now" : "\($0.compact) s ago" }),
            ("Gravity", activity.gravity?.compact), ("Frozen axis", activity.frozenAxis),
            ("Failed reads", isClaimable || activity.failedReads > 0 ? String(activity.failedReads) : nil),
            ("Last error", activity.lastError),
        ] + report.problems.map { ("Problem", $0) }
    }
}
