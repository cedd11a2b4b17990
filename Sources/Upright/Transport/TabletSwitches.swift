import UprightLinux

/// Finds the tablet-mode switches that this process may read. It does without libudev, which apps would have to link.
final class TabletSwitches {
    private static let nodes: String = "/dev/input"
    private static let udevDatabase: String = "/run/udev/data"

    let group: SwitchGroup
    private let folders: FolderWatch?

    init(on loop: EventLoop) {
        group = SwitchGroup(of: .tabletMode, on: loop)
        // Intel's drivers add their switch only at the first fold.
        folders = try? FolderWatch([Self.nodes, Self.udevDatabase], on: loop) { [group] in
            group.follow(Self.find())
        }
        group.follow(Self.find())
    }

    /// Owners hide a dead switch from libinput with a udev rule, so such a one does not count.
    private static func find() -> [String] {
        func text(_ path: String) -> String { (try? Files.attribute(path)) ?? "" }
        return Files.names(in: nodes).filter { name in
            let device = "/sys/class/input/" + name
            return name.hasPrefix("event")
                && InputDevice.Switch.tabletMode.isListed(in: text(device + "/device/capabilities/sw"))
                && !text(udevDatabase + "/c" + text(device + "/dev")).split(separator: "\n")
                    .contains { $0 == "E:ID_INPUT_SWITCH=0" || $0 == "E:LIBINPUT_IGNORE_DEVICE=1" }
        }.map { "\(nodes)/\($0)" }
    }
}
