/// Follows one kind of switch on a changing set of event nodes, for as long as it is kept.
package final class SwitchGroup {
    package var onChange: () -> Void = {}
    /// Whether any of them is on, or nil while there is none.
    package private(set) var isOn: Bool?

    private let kind: InputDevice.Switch
    private let loop: EventLoop
    private var devices: [String: (device: InputDevice, watch: EventLoop.Watch)] = [:]

    package init(of kind: InputDevice.Switch, on loop: EventLoop) {
        self.kind = kind
        self.loop = loop
    }

    deinit {
        for (_, watch) in devices.values { watch.cancel() }
    }

    /// Replaces the set, and returns the nodes that this process is not permitted to read.
    ///
    /// Any other failure is that of a device which is just coming or going, and is ignored.
    @discardableResult
    package func follow(_ nodes: [String]) -> [String] {
        var forbidden: [String] = []
        for node in devices.keys where !nodes.contains(node) { close(node) }
        for node in nodes where devices[node] == nil {
            do {
                let device = try InputDevice(node: node)
                devices[node] = (device, loop.watch(device.file.rawValue) { [unowned self] _ in read(node) })
            } catch {
                if error == .permissionDenied { forbidden.append(node) }
            }
        }
        update()
        return forbidden
    }

    private func read(_ node: String) {
        if (try? devices[node]?.device.discardEvents()) == nil { close(node) }
        update()
    }

    private func close(_ node: String) {
        devices.removeValue(forKey: node)?.watch.cancel()
    }

    private func update() {
        let before = isOn
        isOn = devices.isEmpty ? nil : devices.values.contains { (try? $0.device.isOn(kind)) == true }
        if isOn != before { onChange() }
    }
}
