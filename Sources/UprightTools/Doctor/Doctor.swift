import UprightCommandLine
import UprightLinux
import UprightProtocol
import UprightText

extension Command {
    static let doctor: Command = Command(
        name: "doctor", summary: "Find out why the screen does not rotate",
        details: """
            Hold the machine upright while it runs. It checks each link from the kernel to
            the desktop, and then the light sensor, the proximity sensor and the compass.
            It says what to do about each fault, and changes nothing.
            The exit status is 0 if it finds no fault, and 1 if it does.
            --json is for bug reports: it holds no user name or serial number.
            """,
        options: [.json, .config, .hwdb, .session], example: "uprightctl doctor --json > report.json"
    ) { arguments throws(CommandError) in
        var evidence = try Evidence(gatheredFor: arguments)
        Output.carryOnWithoutReader()
        if !arguments.has(.json), Terminal.hasKeyboard, StandardStream.output.isTerminal {
            evidence.confirmPose()
        }
        let diagnosis = Diagnosis(of: evidence)
        if arguments.has(.json) { Output.line(diagnosis.bugReport.indented) } else { diagnosis.show() }
        return diagnosis.faults == 0 ? 0 : 1
    }
}

extension Option {
    static let hwdb: Option = Option(
        "hwdb", value: "DIR", help: "Look for local entries here (default: \(HwdbFile.localDirectory))")
}

/// The findings of every check.
struct Diagnosis {
    let findings: [(check: String, finding: Finding)]
    private let evidence: Evidence

    init(of evidence: Evidence) {
        self.evidence = evidence
        findings = Check.chain.flatMap { check in check.judge(evidence).map { (check.name, $0) } }
    }

    var faults: Int { findings.count { $0.finding.verdict == .fault } }

    fileprivate func show() {
        let margin = 23
        for (check, finding) in findings {
            let verdict = (finding.verdict == .fault ? "FAULT" : finding.verdict.rawValue).padded(to: 8)
            let message = (finding.message + finding.personalDetail).printable
            let text = Output.fitted(message, margin: margin, cutsWords: true)
            Output.line(verdict.styled(finding.verdict.style) + check.padded(to: margin - 8) + text)
            if let advice = finding.advice {
                Output.line("        -> " + Output.fitted(advice.printable, margin: 11))
            }
        }
        Output.line()
        Output.line(summary)
    }

    private var summary: String {
        switch faults {
        case 0 where evidence.isSwitchedOff: "No fault found, but with Sensor=off the screen does not turn."
        case 0 where evidence.accelerometer == nil:
            "No fault found, but without a sensor the screen does not turn."
        case 0 where findings.contains(where: { $0.finding.verdict == .warning }):
            "No certain fault found. If something does not work, start with the warnings."
        case 0:
            "No fault found. If the picture is turned the wrong way, run\n'sudo uprightctl calibrate --save'."
        case 1: "1 fault found."
        default: "\(faults) faults found. Start with the first."
        }
    }

    fileprivate var bugReport: JSON {
        func attribute(_ path: String) -> JSON { JSON(try? Files.attribute(path)) }
        let checks: [JSON] = findings.map { check, finding in
            [
                "check": JSON(check), "verdict": JSON(finding.verdict.rawValue),
                "code": JSON(finding.code?.rawValue),
                "message": JSON(finding.message), "advice": JSON(finding.advice),
            ]
        }
        let machine: JSON = [
            "vendor": attribute("/sys/class/dmi/id/sys_vendor"),
            "product": attribute("/sys/class/dmi/id/product_name"),
            "kernel": attribute("/proc/sys/kernel/osrelease"), "desktop": JSON(evidence.desktops),
            "panel": JSON((evidence.status?.panel ?? .detect()).rawValue),
        ]
        let sensors = evidence.sensors.map { sensor in
            var fields = sensor.fields
            fields["hwdb_keys"] = JSON(
                sensor.sysPath.isEmpty ? [] : HwdbKeys(sysPath: sensor.sysPath).lookups)
            return JSON.object(fields)
        }
        let report: JSON = [
            "healthy": JSON(faults == 0), "version": JSON(uprightVersion), "machine": machine,
            "checks": .array(checks), "sensors": .array(sensors),
            "settings": .object(evidence.settings.mapValues(JSON.string)),
            "accelerometer": evidence.state.fields(of: .accelerometer).map(JSON.object) ?? .null,
            "rotation": evidence.rotation.map { .object($0.fields(on: evidence.status?.panel)) } ?? .null,
        ]
        let freeText: Set<String> = [
            "message", "advice", "product", "kernel", "id", "name", "sys_path", "role_reason", "problems",
            "last_error", "hwdb_keys",
        ]
        let choices = evidence.settings.keys.filter { $0.hasSuffix(".Sensor") }
        return Redaction(sensors: evidence.sensors).apply(to: report, fields: freeText.union(choices))
    }
}

extension Finding.Verdict {
    fileprivate var style: Output.Style {
        switch self {
        case .ok: .green
        case .warning: .yellow
        case .fault: .red
        case .skipped: .dim
        }
    }
}
