import UprightClient
import UprightHardware
import UprightLinux
import UprightText

/// Follows the machine's tablet-mode switches as they come and go, and the daemon's hinge while there is none.
final class TabletMode {
    /// Called when `isOn` or `claims` may have changed.
    var onChange: () -> Void = {}
    /// Nil while there is no switch, and the daemon has yet to tell of the hinge.
    private(set) var isOn: Bool?

    private let switches: SwitchGroup
    private var udev: UdevMonitor?
    private var isFolded: Bool?
    private var lastFault: CommandError?

    /// - Parameter isRequired: Whether a switch that cannot be read is an error, and not only worth a note.
    init(on loop: EventLoop, isRequired: Bool) throws(CommandError) {
        switches = SwitchGroup(of: .tabletMode, on: loop)
        do {
            udev = try UdevMonitor(subsystems: ["input"], on: loop) { [unowned self] _ in rescan() }
        } catch {
            throw .failed("cannot watch for a tablet-mode switch: \(error).")
        }
        switches.onChange = { [unowned self] in update() }
        if isRequired { try openSwitches() } else { rescan() }
    }

    /// Nil without a switch that can be read.
    var isSwitchOn: Bool? { switches.isOn }

    var claims: [Claim] { switches.isOn == nil ? [.hinge] : [] }

    /// The last answer stands while the claim is lost, so that a restart of the daemon turns nothing.
    func followHinge(in state: DaemonState) {
        guard state.held.contains(.hinge), state.hinge.isTabletMode != isFolded else { return }
        isFolded = state.hinge.isTabletMode
        update()
    }

    private func rescan() {
        do {
            try openSwitches()
        } catch {
            if error != lastFault { Output.note("Tablet mode may be missed: \(error)") }
            lastFault = error
        }
    }

    private func openSwitches() throws(CommandError) {
        let forbidden = switches.follow(TabletModeSwitch.all().map(\.node))
        guard let node = forbidden.first else { return }
        throw .failed(
            "cannot read the tablet-mode switch \(node.printable): \(Errno.permissionDenied). Only the user at "
                + "the screen may, and not if the switch is part of a keyboard.")
    }

    private func update() {
        if switches.isOn != nil { isFolded = nil }
        isOn = switches.isOn ?? isFolded
        onChange()
    }
}
