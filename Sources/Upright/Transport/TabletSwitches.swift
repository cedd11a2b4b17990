import UprightLinux

/// Follows the tablet-mode switches that this process may read, as they come and go.
final class TabletSwitches {
    let group: SwitchGroup
    private let folders: FolderWatch?

    init(on loop: EventLoop) {
        group = SwitchGroup(of: .tabletMode, on: loop)
        // Intel's drivers add their switch only at the first fold. It counts once udev has written its record.
        folders = try? FolderWatch(["/dev/input", "/run/udev/data"], on: loop) { [group] in
            group.follow(Self.nodes())
        }
        group.follow(Self.nodes())
    }

    private static func nodes() -> [String] {
        TabletModeSwitch.all().map(\.node).filter(Files.exists)
    }
}
