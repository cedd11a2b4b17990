/// The panel that is part of the machine, as DRM shows it in sysfs.
package struct BuiltInDisplay: Equatable, Sendable {
    package let width: Int
    package let height: Int

    /// Whether a connector's name, such as "eDP-1" or "DSI1", is that of a built-in panel.
    package static func isBuiltIn(connector name: some StringProtocol) -> Bool {
        ["eDP", "DSI", "LVDS"].contains { name.hasPrefix($0) }
    }

    /// The first mode of the first built-in connector that has one.
    package static func find(in directory: String = "/sys/class/drm") -> BuiltInDisplay? {
        for name in Files.names(in: directory) {
            // "card0-eDP-1"
            guard isBuiltIn(connector: name.drop { $0 != "-" }.dropFirst()),
                let modes = try? Files.attribute("\(directory)/\(name)/modes")
            else { continue }
            let size = modes.prefix { !$0.isNewline }.split { !$0.isNumber }.compactMap { Int($0) }
            if size.count >= 2 { return BuiltInDisplay(width: size[0], height: size[1]) }
        }
        return nil
    }
}
