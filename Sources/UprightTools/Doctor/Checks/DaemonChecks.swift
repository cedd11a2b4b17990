import UprightProtocol
import UprightSettings
import UprightText

/// Whether the daemon is set up, runs, and serves this user.
extension Check {
    static let configuration: Check = Check(name: "configuration") { evidence in
        let file = evidence.configuration
        let reload = "run 'sudo systemctl reload upright'."
        var findings = file.problems.map { Finding.fault(.badConfiguration, $0, advice: nil) }
        guard findings.isEmpty else {
            findings[findings.count - 1].advice = "Correct the file, then " + reload
            return findings
        }
        guard !file.isStale else {
            return [
                .fault(
                    .staleConfiguration, "the daemon still has a faulty version of \(file.path)",
                    advice: "To load the new one, " + reload)
            ]
        }
        guard file.unloadedKeys.isEmpty else {
            let running = assignments(of: file.unloadedKeys, in: evidence.settings)
            return [
                .warning(
                    .staleConfiguration, "\(file.path) has changed, and the daemon still has \(running)",
                    advice: "To load it, " + reload)
            ]
        }
        let (values, defaults) = (file.values ?? evidence.settings, Settings().values)
        let changed = values.keys.sorted().filter { values[$0] != defaults[$0] }
        guard changed.isEmpty else {
            return [.ok("\(file.path) sets \(assignments(of: changed, in: values))")]
        }
        return [.ok(file.exists ? file.path : "the defaults (there is no \(file.path))")]
    }

    static let daemon: Check = Check(name: "daemon") { evidence in
        let restart = "Restart it with 'sudo systemctl restart upright'. Then log out and log in again."
        let finding: Finding =
            switch evidence.daemon {
            case .noBus(let cause):
                .fault(
                    .noBus, cause,
                    advice: "Check 'systemctl status dbus'. In a container, run this on the host.")
            case .absent:
                .fault(
                    .daemonNotRunning, "uprightd is not running",
                    advice: evidence.isSessionBus
                        ? "Start it with 'uprightd --session'."
                        : "Start it with 'sudo systemctl start upright'. If it stops again, see 'journalctl -u upright'."
                )
            case .unresponsive(let owner):
                .fault(.daemonNotAnswering, "\(owner) does not answer", advice: restart)
            case .other(let owner):
                .fault(
                    .otherDaemon, "iio-sensor-proxy or its like holds \(SensorProxy.busName): \(owner)",
                    advice:
                        "Only one can run. Stop and remove iio-sensor-proxy, then run 'sudo systemctl start upright'."
                )
            case .running(let status) where status.version != uprightVersion:
                .warning(
                    .otherVersion, "uprightd is \(status.version), but uprightctl is \(uprightVersion)",
                    advice: restart)
            case .running(let status):
                .ok("uprightd \(status.version)")
            }
        return [finding]
    }

    static let polkit: Check = Check(name: "polkit") { evidence in
        guard evidence.status != nil, let permission = evidence.permission else {
            return [.skipped("needs uprightd")]
        }
        let finding: Finding =
            switch permission {
            case .granted:
                .ok("this session may read the sensors")
            case .polkitMissing:
                .fault(
                    .polkitRefused, "polkit is not running, so every claim is refused",
                    advice:
                        "Install polkit. To do without it, \(evidence.howToSet("RequirePolkit=no", under: "Authorization"))."
                )
            case .refused:
                .fault(
                    .polkitRefused, "polkit refuses \(PolkitAction.claimSensor.rawValue) to this session",
                    advice: evidence.isRemoteLogin
                        ? "That is normal over SSH. Run this on the machine's own desktop, or with sudo."
                        : "Only the user at the screen may read the sensors. "
                            + "See whether 'loginctl session-status' says \"active\" and names a seat.")
            }
        return [finding]
    }

    private static func assignments(of keys: [String], in values: [String: String]) -> String {
        keys.map { "\($0)=\(values[$0] ?? "")" }.joined(separator: ", ")
    }
}
