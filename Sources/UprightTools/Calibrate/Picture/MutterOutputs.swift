import OrientationCore
import UprightDBus
import UprightLinux
import UprightText

/// Asks GNOME's compositor for its outputs.
enum MutterOutputs {
    private static let displayConfig: Endpoint = Endpoint(
        name: "org.gnome.Mutter.DisplayConfig", path: "/org/gnome/Mutter/DisplayConfig",
        interface: "org.gnome.Mutter.DisplayConfig")
    private static let timeout: Double = 10

    static func list() throws(CommandError) -> [Display] {
        let state: [Value]
        do {
            state = try Connection(to: .session, on: EventLoop())
                .callAndWait("GetCurrentState", of: displayConfig, options: CallOptions(timeout: timeout))
        } catch {
            throw .failed("GNOME does not answer (\(error.description.printable)).")
        }
        // The state is (serial, monitors, logical monitors, properties).
        let logicalMonitors = Value.structure(state)[2]?.asList ?? []
        var outputs: [Display] = []
        // A monitor is (identity, modes, properties), and an identity starts with the connector.
        for monitor in Value.structure(state)[1]?.asList ?? [] {
            let identity = monitor[0]
            let name = identity?[0]?.asString ?? ""
            // A logical monitor is (x, y, scale, transform, is primary, identities, properties).
            let logical = logicalMonitors.first { $0[5]?.asList?.contains { $0 == identity } == true }
            guard let transform = logical?[3]?.asUInt32 else {
                outputs.append(Display(name: name, isOn: false))
                continue
            }
            let mounting = BuiltInDisplay.isBuiltIn(connector: name) ? try mounting(of: monitor) : .normal
            let edge = SensorOrientation(quarterTurns: Int(transform) + mounting.quarterTurns)
            // Wayland's transforms from 4 on are flipped.
            outputs.append(Display(name: name, isOn: true, orientation: edge, isFlipped: transform >= 4))
        }
        return outputs
    }

    /// The turn that mutter adds to the transform that it lists, which is DRM's `panel orientation`.
    ///
    /// For a sideways panel, mutter also swaps the width and height of its modes. That checks udev's value.
    private static func mounting(of monitor: Value) throws(CommandError) -> SensorOrientation {
        let mounting = SensorOrientation.kernelsPanelOrientation
        // A mode starts with (id, width, height).
        let mode = monitor[1]?[0]
        guard let panel = BuiltInDisplay.find(), let width = mode?[1]?.asInt32, let height = mode?[2]?.asInt32
        else { return mounting }
        let isSwapped = (width > height) != (panel.width > panel.height)
        guard isSwapped == [.leftUp, .rightUp].contains(mounting) else {
            throw .failed("GNOME and udev disagree on whether the panel is mounted sideways.")
        }
        return mounting
    }
}

extension Value {
    /// An element of an array, or a field of a structure.
    fileprivate subscript(index: Int) -> Value? { asList?.dropFirst(index).first }
}
