extension Check {
    /// Whether some program turns the screen by the sensor.
    static let desktop: Check = Check(name: "desktop") { evidence in
        let touch = evidence.touchProblem.map { Finding.warning(.touchNotFollowing, $0, advice: nil) }
        return [follower(evidence)] + (touch.map { [$0] } ?? [])
    }

    private static func follower(_ evidence: Evidence) -> Finding {
        guard let rotation = evidence.rotation else { return .skipped("needs uprightd") }
        let names = evidence.claimants.map(\.description).joined(separator: ", ")
        guard !rotation.isFollowed else { return .ok("claimed by " + names) }
        guard evidence.accelerometer != nil else { return .skipped("no sensor") }
        if let waiting = evidence.autorotates.first(where: \.isOnlyInTabletMode), evidence.mayBeLaptop {
            return .ok("\(waiting.process) waits for tablet mode")
        }
        // Current versions of GNOME and KDE claim the sensor only in tablet mode.
        if evidence.desktop != .unknown, evidence.laptopCause != nil { return .skipped("needs tablet mode") }
        let advice = evidence.desktop.howToFollow
        guard !names.isEmpty else {
            return .fault(.unclaimed, "nobody is claiming the accelerometer", advice: advice)
        }
        // Not a fault, because a script may turn the screen on what a viewer prints.
        return .warning(
            .onlyViewers, "claimed only by \(names), which cannot turn this screen", advice: advice)
    }
}

extension DesktopFamily {
    fileprivate var howToFollow: String {
        let builtIn = "automatic rotation on, and log in again if the daemon started after the desktop."
        let setup = "'uprightctl setup', which starts 'uprightctl autorotate'."
        return switch self {
        case .gnome, .plasma, .selfRotating: "Turn the desktop's " + builtIn
        case .driven: "Run " + setup
        case .unknown: "In GNOME or KDE, turn \(builtIn) On other desktops, run " + setup
        }
    }
}

extension Evidence {
    /// Whether something can tell of a fold, and does not now.
    fileprivate var mayBeLaptop: Bool {
        tabletSwitch == .absent ? claimedHinge?.isTabletMode == false : tabletSwitch != .on
    }
}
