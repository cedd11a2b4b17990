import UprightText

/// Why GNOME or KDE takes the machine for a laptop, and so does not rotate.
///
/// The rules are those of `update_touch_mode` in mutter and of `TabletModeManager` in KWin. A switch decides
/// if there is one. Otherwise a tablet is a machine with a touch screen and no pointer. mutter needs the touch
/// screen even beside a switch.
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
        case .selfRotating, .driven: return nil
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
        case .off: .chosen(.tabletModeOff, "the switch is off, which here matters only to --tablet-mode-only")
        }
    }

    fileprivate func finding(for cause: LaptopCause) -> Finding {
        let outcome =
            switch desktop {
            case .gnome: "so GNOME will not rotate"
            case .plasma: "so KDE will not rotate by default"
            case .selfRotating, .driven, .unknown: "so GNOME will not rotate, nor KDE by default"
            }
        var finding: Finding
        var ways: [String?]
        switch cause {
        case .noTouchScreen:
            finding = .fault(.noTabletMode, "there is no touch screen, " + outcome, advice: nil)
            ways = ["If this machine has one, look for its driver's errors in 'sudo dmesg'."]
        case .switchOff:
            finding = .fault(.tabletModeOff, "the tablet-mode switch is off, " + outcome, advice: nil)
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
            finding.personalDetail = " (\(inputs.pointers.map(\.quoted).joined(separator: ", ")))"
            ways = ["Unplug the mouse or detach the keyboard, if you can.", wayToASwitch]
        }
        if desktop != .gnome {
            ways.append(
                "To have KDE rotate at any time, clear \"Only when in tablet mode\" in its display settings.")
        }
        finding.advice = ways.compactMap { $0 }.joined(separator: " ")
        let isFollowed = rotation?.isFollowed == true
        if desktop == .plasma, isFollowed {
            // KWin 6 claims the sensor only while it rotates, so its settings allow that. Plasma 5 always claims.
            finding.verdict = .ok
        } else if cause != .switchOff, desktop == .unknown || isFollowed {
            // Another desktop has other rules, and an extension of GNOME can rotate without tablet mode.
            finding.verdict = .warning
        }
        return finding
    }

    /// How a machine that folds back can get a switch.
    private var wayToASwitch: String? {
        if canMeasureHinge { return hingeFindings.first?.advice }
        let calibrate = "Then run 'sudo uprightctl calibrate --hinge'."
        // The firmware of these machines describes both chips as one device, and Linux binds only the lid's.
        guard
            accelerometer?.sysPath.split(separator: "/").contains(where: { $0.hasPrefix("i2c-MDA6655:") })
                == true
        else {
            return
                "If the machine folds back, Upright can make a switch from a second accelerometer in the base. "
                + "Linux shows none here: \"A second accelerometer\" in troubleshooting.md says how to add one."
        }
        return
            "On a Chuwi MiniBook X, make the base's accelerometer appear with 'echo mxc4005 0x15 | sudo tee "
            + "/sys/bus/pci/devices/0000:00:15.0/i2c_designware.0/i2c-*/new_device'. \(calibrate) "
            + "\"A second accelerometer\" in troubleshooting.md says how to keep it after a restart."
    }
}
