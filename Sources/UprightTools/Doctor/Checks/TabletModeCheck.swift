import UprightText

/// Why GNOME or KDE takes the machine for a laptop, and so does not rotate.
///
/// The rules are those of `update_touch_mode` in mutter and of `TabletModeManager` in KWin. A switch decides
/// if there is one. Otherwise a tablet is a machine with a touch screen and no pointer. mutter needs the touch
/// screen even beside a switch, and on X11 needs nothing else.
enum LaptopCause: Equatable {
    case noTouchScreen
    case switchOff
    case pointer
}

extension Check {
    static let tabletMode: Check = Check(name: "tablet-mode") { evidence in
        guard let cause = evidence.laptopCause else {
            return [evidence.switchFinding] + evidence.hingeFindings
        }
        let finding = evidence.finding(for: cause)
        // Without a switch, the advice has already named the hinge.
        return [finding] + (evidence.tabletSwitch == .absent ? [] : evidence.hingeFindings)
    }
}

extension Evidence {
    /// Nil if tablet mode is on, cannot be seen, or does not matter to this desktop.
    var laptopCause: LaptopCause? {
        guard accelerometer != nil else { return nil }
        switch desktop {
        case .selfRotating, .driven, .weston: return nil
        case .gnomeOnX11: return inputs.hasTouchScreen ? nil : .noTouchScreen
        case .gnome where !inputs.hasTouchScreen: return .noTouchScreen
        case .plasma where !inputs.hasTouchScreen && tabletSwitch == .absent: return .noTouchScreen
        case .gnome, .plasma, .unknown: break
        }
        if tabletSwitch == .off { return .switchOff }
        return tabletSwitch == .absent && inputs.hasTouchScreen && !inputs.pointers.isEmpty ? .pointer : nil
    }

    fileprivate var switchFinding: Finding {
        switch tabletSwitch {
        case .absent: .ok("there is no switch")
        case .on: .ok("the switch is on")
        case .unreadable: .skipped("cannot read the switch: run this with sudo")
        case .off: .chosen(.tabletModeOff, "the switch is off, so the machine counts as a laptop")
        }
    }

    func finding(for cause: LaptopCause) -> Finding {
        let isFollowed = rotation?.isFollowed == true
        // KWin 6 claims the sensor only while it rotates. Plasma 5's kded5 also claims it in laptop mode.
        if desktop == .plasma, isFollowed, !claimants.contains(where: { $0.processName == "kded5" }) {
            return .ok("KDE is set to rotate on this machine as it is")
        }
        let outcome =
            switch desktop {
            case .gnome, .gnomeOnX11: "so GNOME will not rotate"
            case .plasma: "so KDE will not rotate by default"
            case .selfRotating, .driven, .weston, .unknown: "so GNOME will not rotate, nor KDE by default"
            }
        var finding: Finding
        var ways: [String?]
        switch cause {
        case .noTouchScreen:
            finding = .fault(.noTabletMode, "there is no touch screen, " + outcome, advice: nil)
            ways = ["If this machine has one, look for its driver's errors in 'sudo dmesg'."]
        case .switchOff:
            // A convertible in typing position is only waiting for a fold.
            finding = .chosen(.tabletModeOff, "the tablet-mode switch is off, " + outcome + " until it is on")
            ways = [
                firmwareSwitch == nil
                    ? "Fold the keyboard back. If the switch stays off, see 'journalctl -u upright-tablet-switch'."
                    : "Fold the keyboard back or detach it. If the switch stays off, its kernel driver is at fault."
            ]
        case .pointer:
            finding = .fault(
                .noTabletMode, "there is a touchpad or mouse and no tablet-mode switch, " + outcome,
                advice: nil)
            // The name of a wireless mouse can be its owner's.
            finding.personalDetail = ". It sees " + inputs.pointers.map(\.quoted).joined(separator: " and ")
            ways = ["To get tablet mode, unplug the mouse or detach the keyboard, if you can.", wayToASwitch]
        }
        if desktop == .plasma || desktop == .unknown {
            let setting = "\"Only when in tablet mode\""
            ways.insert("To have KDE rotate at any time, clear \(setting) in its display settings.", at: 0)
        }
        if cause != .switchOff, desktop == .gnome || desktop == .gnomeOnX11 {
            ways.append(
                "To have GNOME rotate without tablet mode, install the extension \"Screen Rotate\" from "
                    + "extensions.gnome.org.")
        }
        finding.advice = ways.compactMap { $0 }.joined(separator: " ")
        // Another desktop has other rules, and a setting of KDE or an extension of GNOME can lift this one.
        if cause != .switchOff, isFollowed || desktop == .unknown {
            finding.verdict = .warning
        }
        return finding
    }

    /// How a machine that folds back can get a switch.
    private var wayToASwitch: String? {
        if canMeasureHinge { return hingeFindings.first?.advice }
        let section = "\"A second accelerometer\" in the manual's troubleshooting.md"
        // The firmware of these machines describes both chips as one device, and Linux binds only the lid's.
        guard
            accelerometer?.sysPath.split(separator: "/").contains(where: { $0.hasPrefix("i2c-MDA6655:") })
                == true
        else {
            return
                "If the machine folds back, Upright can make a switch from a second accelerometer in the base. "
                + "Linux shows none here. \(section) says how to add one."
        }
        return
            "On a Chuwi MiniBook X, make the base's accelerometer appear with 'echo mxc4005 0x15 | sudo tee "
            + "/sys/bus/pci/devices/0000:00:15.0/i2c_designware.0/i2c-*/new_device'. "
            + "Then run 'sudo uprightctl calibrate --hinge'. \(section) says how to keep the chip after a restart."
    }
}
