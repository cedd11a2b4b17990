import UprightHardware
import UprightLinux
import UprightText

/// Follows the kernel's tablet-mode switches for as long as it is kept.
final class TabletMode {
    /// Seconds between searches for a switch that has gone, as one in a detachable keyboard does.
    private static let searchInterval: Double = 2

    var onChange: () -> Void = {}
    private(set) var isOn: Bool = false

    private let loop: EventLoop
    private var switches: [String: (device: InputDevice, watch: EventLoop.Watch)] = [:]

    init(on loop: EventLoop) throws(CommandError) {
        self.loop = loop
        let nodes = Self.nodes()
        guard !nodes.isEmpty else {
            throw .failed("this machine has no tablet-mode switch. Leave out --tablet-mode-only.")
        }
        for node in nodes {
            do {
                try open(node)
            } catch {
                throw .failed(
                    "cannot read the tablet-mode switch \(node.printable): \(error). To allow it, add the udev rule "
                        + #"SUBSYSTEM=="input", ENV{ID_INPUT_SWITCH}=="1", ENV{ID_INPUT_KEYBOARD}!="1", TAG+="uaccess" "#
                        + "as /etc/udev/rules.d/70-tablet-switch.rules, and restart.")
            }
        }
        update()
    }

    /// The event nodes that have such a switch.
    static func nodes() -> [String] {
        DeviceRecord.all(in: ["input"]).filter { $0.sysName.hasPrefix("event") && $0.hasSwitch(.tabletMode) }
            .compactMap(\.node)
    }

    private func open(_ node: String) throws(Errno) {
        let device = try InputDevice(node: node)
        switches[node] = (device, loop.watch(device.file.rawValue) { [weak self] _ in self?.read(node) })
    }

    private func read(_ node: String) {
        do {
            try switches[node]?.device.discardEvents()
        } catch {
            let count = switches.count
            switches.removeValue(forKey: node)?.watch.cancel()
            search(until: count)
        }
        update()
    }

    private func search(until count: Int) {
        loop.schedule(after: Self.searchInterval) { [weak self] in
            guard let self else { return }
            for node in Self.nodes() where switches[node] == nil { try? open(node) }
            update()
            if switches.count < count { search(until: count) }
        }
    }

    /// With its switch gone, a device has lost its keyboard, and is a tablet.
    private func update() {
        let wasOn = isOn
        isOn = switches.isEmpty || switches.values.contains { (try? $0.device.isOn(.tabletMode)) == true }
        if isOn != wasOn { onChange() }
    }
}
