extension Check {
    /// Whether some program turns the screen by the sensor.
    static let desktop: Check = Check(name: "desktop") { evidence in
        let touch = evidence.touchProblem.map { Finding.warning(.touchNotFollowing, $0, advice: nil) }
        return [follower(evidence)] + (touch.map { [$0] } ?? [])
    }

    private static func follower(_ evidence: Evidence) -> Finding {
        guard let rotation = evidence.rotation else { return .skipped("needs uprightd") }
        let names = evidence.claimants.map(\.description).joined(separator: ", ")
        guard !rotation.isFollowed else { return .ok("the accelerometer is followed by " + names) }
        guard evidence.accelerometer != nil else { return .skipped("no sensor") }
        if let waiting = evidence.autorotates.first(where: \.isOnlyInTabletMode), evidence.mayBeLaptop {
            return .ok("\(waiting.process) waits for tablet mode")
        }
        // Current versions of GNOME and KDE claim the sensor only in tablet mode.
        if evidence.desktop != .unknown, evidence.laptopCause != nil { return .skipped("needs tablet mode") }
        let advice = evidence.desktop.howToFollow
        let unclaimed = "no program listens to the accelerometer, so nothing turns the screen"
        let mayWaitForFold =
            [.gnome, .plasma, .unknown].contains(evidence.desktop)
            && [.off, .unreadable].contains(evidence.tabletSwitch)
        if mayWaitForFold, names.isEmpty {
            return .warning(
                .unclaimed, unclaimed,
                advice: "That is normal until the keyboard is folded back or detached. If it is: " + advice)
        }
        guard !names.isEmpty else { return .fault(.unclaimed, unclaimed, advice: advice) }
        // Not a fault, because a script may turn the screen on what a viewer prints.
        return .warning(
            .onlyViewers, "the accelerometer is read only by \(names), which cannot turn this screen",
            advice: advice)
    }
}

extension DesktopFamily {
    fileprivate var howToFollow: String {
        let login = "If it is on, log out and log in again."
        let setup =
            "'uprightctl setup' without sudo. It starts 'uprightctl autorotate' now and at each login."
        return switch self {
        case .gnome, .gnomeOnX11: "Turn \"Auto Rotate\" on in GNOME's system menu. " + login
        case .plasma: "Set the orientation to \"Automatic\" in KDE's display settings. " + login
        case .selfRotating: "Turn the desktop's automatic rotation on. " + login
        case .weston:
            "weston lets no program turn its screen. Set a fixed transform= in weston.ini, or use another "
                + "compositor, such as labwc."
        case .driven: "Run " + setup
        case .unknown: "In GNOME or KDE, turn automatic rotation on. \(login) On other desktops, run " + setup
        }
    }
}

extension Evidence {
    /// Whether something can tell of a fold, and does not now.
    fileprivate var mayBeLaptop: Bool {
        tabletSwitch == .absent ? claimedHinge?.isTabletMode == false : tabletSwitch != .on
    }
}
