import UprightText

/// Whether anything keeps a good reading from turning the screen.
extension Check {
    static let rotation: Check = Check(name: "rotation") { evidence in
        guard let status = evidence.status, let rotation = evidence.rotation else {
            return [.skipped("needs uprightd")]
        }
        var findings: [Finding] = []
        if rotation.isLocked {
            let user = status.lockUser.map { " by uid \($0)" } ?? ""
            let program = status.lockProgram.map { " through \($0)" } ?? ""
            let held = status.lockedOrientation ?? rotation.interface
            var lock = Finding.fault(
                .locked, "the screen was locked in \(held.rawValue)\(program)\(user)",
                advice: "Run 'uprightctl unlock'."
            )
            lock.personalDetail = evidence.lockUserName.map { " (\($0))" } ?? ""
            findings.append(lock)
        }
        for held in evidence.restrictions where held.restriction.orientations != .all && !held.isSetAside {
            let names = held.restriction.orientations.names.alternatives
            var finding = Finding.fault(
                .restricted, "the screen is restricted to \(names) by \(held.holder)",
                advice: "Quit that program to end the restriction.")
            finding.personalDetail =
                held.restriction.reason.isEmpty ? "" : ": " + held.restriction.reason.quoted
            findings.append(finding)
        }
        guard findings.isEmpty else { return findings }
        guard let limit = rotation.limit else { return [.ok("no lock and no restriction")] }
        return [.chosen(.limitedDefaults, "the configuration allows \(limit)")]
    }
}
