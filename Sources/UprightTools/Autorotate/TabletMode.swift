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

    private let loop: EventLoop
    private var udev: UdevMonitor?
    private var switches: [String: (device: InputDevice, watch: EventLoop.Watch)] = [:]
    private var isFolded: Bool?
    private var lastFault: CommandError?

    init(on loop: EventLoop) throws(CommandError) {
        self.loop = loop
        do {
            udev = try UdevMonitor(subsystems: ["input"], on: loop) { [unowned self] _ in rescan() }
        } catch {
            throw .failed("cannot watch for a tablet-mode switch: \(error).")
        }
        try openSwitches()
        update()
    }

    /// The event nodes that have such a switch. One that is hidden from libinput is a dead one.
    static func nodes() -> [String] {
        DeviceRecord.all(in: ["input"]).filter {
            $0.sysName.hasPrefix("event") && $0.hasSwitch(.tabletMode)
                && $0.properties["LIBINPUT_IGNORE_DEVICE", default: "0"] == "0"
        }.compactMap(\.node)
    }

    var claims: [Claim] { switches.isEmpty ? [.hinge] : [] }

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
        update()
    }

    private func openSwitches() throws(CommandError) {
        let nodes = Self.nodes()
        for node in switches.keys where !nodes.contains(node) { close(node) }
        for node in nodes where switches[node] == nil {
            do {
                let device = try InputDevice(node: node)
                switches[node] = (
                    device, loop.watch(device.file.rawValue) { [weak self] _ in self?.read(node) }
                )
            } catch {
                // Any other error is of a switch that is just coming or going, which udev will announce.
                guard error == .permissionDenied else { continue }
                throw .failed(
                    "cannot read the tablet-mode switch \(node.printable): \(error). To allow it, add the udev rule "
                        + #"SUBSYSTEM=="input", ENV{ID_INPUT_SWITCH}=="1", ENV{ID_INPUT_KEYBOARD}!="1", TAG+="uaccess" "#
                        + "as /etc/udev/rules.d/70-tablet-switch.rules, and restart.")
            }
        }
    }

    private func close(_ node: String) {
        switches.removeValue(forKey: node)?.watch.cancel()
    }

    private func read(_ node: String) {
        do {
            try switches[node]?.device.discardEvents()
        } catch {
            close(node)
        }
        update()
    }

    private func update() {
        if !switches.isEmpty { isFolded = nil }
        let states = switches.values.map { (try? $0.device.isOn(.tabletMode)) == true }
        isOn = states.isEmpty ? isFolded : states.contains(true)
        onChange()
    }
}
