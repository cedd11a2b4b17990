import UprightCLinux

/// libinput's quirks files, as far as they can hide a tablet-mode switch. libinput has no call that tells.
struct LibinputQuirks {
    /// The sections of all files, in the order in which libinput applies them.
    private let sections: [Section]

    /// Reads the files in `folder`, and then the owner's. Like libinput, it uses none if one is malformed.
    static func installed(
        in folder: String = "/usr/share/libinput", overrides: String = "/etc/libinput/local-overrides.quirks"
    ) -> LibinputQuirks {
        let names = Files.names(in: folder).filter { $0.hasSuffix(".quirks") }
        let shipped = names.sorted { strverscmp($0, $1) < 0 }.map { "\(folder)/\($0)" }
        var sections: [Section] = []
        for path in shipped + [overrides].filter(Files.exists) {
            guard let more = Section.all(inFile: path) else { return LibinputQuirks(sections: []) }
            sections += more
        }
        return LibinputQuirks(sections: sections)
    }

    func hidesTabletModeSwitch(of subject: Subject) -> Bool {
        let settings = sections.filter { $0.conditions.allSatisfy(subject.meets) }.flatMap(\.settings)
        func last(_ key: String) -> String? { settings.last { $0.key == key }?.value }
        func items(_ list: String?) -> [String] { (list ?? "").split(separator: ";").map(String.init) }

        // From libinput 1.23 on, the lists of all sections add up. Before, the last list replaced the others.
        let changes =
            settings.filter { $0.key == "AttrEventCode" }.flatMap { items($0.value) }
            + items(last("AttrEventCodeDisable")).map { "-" + $0 }
        return last("ModelTabletModeSwitchUnreliable") == "1" || !Self.leavesSwitchEnabled(changes)
    }

    /// Follows changes such as "-EV_SW" and "+SW_TABLET_MODE". An event needs both its type and its code.
    private static func leavesSwitchEnabled(_ changes: [String]) -> Bool {
        var hasType = true
        var hasCode = true
        for change in changes {
            let isEnabling = change.hasPrefix("+")
            let name = change.dropFirst()
            if name == "EV_SW" {
                hasType = isEnabling
            } else if let isTabletMode = isTabletMode(switchCode: name) {
                // Enabling any code enables its type too.
                hasType = hasType || isEnabling
                if isTabletMode { hasCode = isEnabling }
            }
        }
        return hasType && hasCode
    }

    /// Takes a code as a name or as a number, "EV_SW:0x01". Returns nil for one that is no switch's.
    private static func isTabletMode(switchCode name: Substring) -> Bool? {
        if name.hasPrefix("SW_") { return name == "SW_TABLET_MODE" }
        let prefix = "EV_SW:0x"
        guard name.hasPrefix(prefix) else { return nil }
        return Int(name.dropFirst(prefix.count), radix: 16) == InputDevice.Switch.tabletMode.rawValue
    }
}
