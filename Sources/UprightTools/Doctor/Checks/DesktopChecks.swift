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
            let held = status.lockedOrientation ?? rotation.interface
            var lock = Finding.fault(
                .locked, "locked in \(held.rawValue)\(user)", advice: "Run 'uprightctl unlock'."
            )
            lock.personalDetail = evidence.lockUserName.map { " (\($0))" } ?? ""
            findings.append(lock)
        }
        for held in evidence.restrictions where held.restriction.orientations != .all {
            let names = held.restriction.orientations.names.alternatives
            var finding = Finding.fault(
                .restricted, "restricted to \(names) by \(held.holder)",
                advice: "It ends when that program does.")
            finding.personalDetail =
                held.restriction.reason.isEmpty ? "" : ": " + held.restriction.reason.quoted
            findings.append(finding)
        }
        guard findings.isEmpty else { return findings }
        guard let limit = rotation.limit else { return [.ok("no lock and no restriction")] }
        return [.chosen(.limitedDefaults, "the configuration allows \(limit)")]
    }

    static let tabletMode: Check = Check(name: "tablet-mode") { evidence in
        let finding: Finding =
            switch evidence.tabletSwitch {
            case .absent: .ok("there is no switch")
            case .on: .ok("the switch is on")
            case .unreadable: .skipped("cannot read the switch: run this with sudo")
            case .off where !evidence.mayBeGNOMEOrKDE:
                .chosen(.tabletModeOff, "the switch is off, which here matters only to --tablet-mode-only")
            case .off:
                .fault(
                    .tabletModeOff,
                    "the tablet-mode switch is off, so GNOME will not rotate, nor KDE by default",
                    advice: evidence.firmwareSwitch == nil
                        ? "Fold the keyboard back. If the switch stays off, see 'journalctl -u upright-tablet-switch'."
                        : "Fold the keyboard back or detach it. If the switch stays off, its kernel driver is at fault."
                )
            }
        return [finding] + evidence.hingeFindings
    }

    static let desktop: Check = Check(name: "desktop") { evidence in
        let touch = evidence.touchProblem.map { Finding.warning(.touchNotFollowing, $0, advice: nil) }
        return claimFindings(evidence) + (touch.map { [$0] } ?? [])
    }

    private static func claimFindings(_ evidence: Evidence) -> [Finding] {
        guard evidence.status != nil else { return [.skipped("needs uprightd")] }
        let names = evidence.claimants.map(\.process.description).joined(separator: ", ")
        guard evidence.claimants.allSatisfy(\.onlyWatches) else { return [.ok("claimed by " + names)] }
        guard evidence.accelerometer != nil else { return [.skipped("no sensor")] }
        if let waiting = evidence.autorotates.first(where: \.isOnlyInTabletMode), evidence.mayBeLaptop {
            return [.ok("\(waiting.process) waits for tablet mode")]
        }
        let builtIn =
            "In GNOME or KDE, turn automatic rotation on, and log in again if the daemon started after the desktop. "
        let advice =
            (evidence.mayBeGNOMEOrKDE ? builtIn : "")
            + "On other desktops, run 'uprightctl setup', which starts 'uprightctl autorotate'."
        guard !names.isEmpty else {
            return [.fault(.unclaimed, "nobody is claiming the accelerometer", advice: advice)]
        }
        // Not a fault, because a script may turn the screen on what a viewer prints.
        return [
            .warning(.onlyViewers, "claimed only by \(names), which cannot turn a screen", advice: advice)
        ]
    }
}

extension Evidence {
    /// Whether something can tell of a fold, and does not now.
    fileprivate var mayBeLaptop: Bool {
        tabletSwitch == .absent ? claimedHinge?.isTabletMode == false : tabletSwitch != .on
    }
}
