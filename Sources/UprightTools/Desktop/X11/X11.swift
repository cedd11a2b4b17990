import OrientationCore
import UprightLinux

/// An X server, through RandR and XInput.
final class X11: Desktop {
    /// X reuses a device's number, so this tells devices apart.
    private struct DeviceKey: Hashable {
        var name: String
        var node: String
    }

    private static let matrixProperty: String = "Coordinate Transformation Matrix"
    /// Left on a device for later runs: the matrix that was set, and the calibration in it.
    private static let recordProperty: String = "Upright Mapping"

    private let session: DesktopSession
    private let server: XConnection
    private var screen: XScreen?
    private var earlierOutputs: [(name: String, mapping: TouchMatrix)] = []
    private var mappings: [DeviceKey: TouchMapping] = [:]
    private var firstOrientation: SensorOrientation?

    init(in session: DesktopSession) throws(DesktopError) {
        self.session = session
        server = try XConnection(in: session)
    }

    func displays() throws(DesktopError) -> [Display] {
        screen = try XScreen(of: server)
        return screen?.displays ?? []
    }

    func apply(_ changes: [DisplayChange]) throws(DesktopError) {
        try screen?.apply(changes)
    }

    /// A matrix is relative to the whole screen, so a device that is mapped to another output needs a new one too.
    func map(_ devices: [TouchDevice], to panels: [Display], among displays: [Display]) throws(DesktopError) {
        let outputs = screen?.mappings ?? []
        defer { earlierOutputs = outputs }
        guard let panel = panels.first(where: \.isOn) else { return }
        firstOrientation = firstOrientation ?? panel.orientation
        guard devices.contains(where: \.isDirect) else { return }
        for input in try XInputDevice.pointers(of: server) {
            let key = DeviceKey(name: input.name, node: input.text("Device Node"))
            guard let device = devices.first(where: { $0.isDirect && $0.node == key.node }),
                let matrix = TouchMatrix(input.numbers(Self.matrixProperty))
            else { continue }
            var earlier = Self.record(on: input) ?? mappings[key]
            earlier?.output = mappings[key]?.output
            var mapping = TouchMapping(
                matrix, earlier: earlier, outputs: earlierOutputs + outputs,
                firstTurns: firstOrientation?.quarterTurns ?? 0)
            // Of two panels, only the owner knows which one a device lies on.
            let isPlaced = displays.contains { $0.name == mapping.output && $0.isBuiltIn && panel.isBuiltIn }
            if device.lies(on: panel, among: displays), !isPlaced { mapping.output = panel.name }
            guard let output = outputs.first(where: { $0.name == mapping.output }) else { continue }
            let wanted = output.mapping * mapping.calibration
            if !wanted.isClose(to: matrix) || earlier?.applied.isClose(to: matrix) == false {
                try input.set(Self.recordProperty, to: wanted.numbers + mapping.calibration.numbers)
                try input.set(Self.matrixProperty, to: wanted.numbers)
                mapping.applied = wanted
            }
            mappings[key] = mapping
        }
    }

    func eventSources(on loop: EventLoop, onChange: @escaping () -> Void) -> [(any EventSource)?] {
        [try? X11Events(in: session, on: loop, onChange: onChange)]
    }

    private static func record(on input: XInputDevice) -> TouchMapping? {
        let numbers = input.numbers(recordProperty)
        guard let applied = TouchMatrix(numbers.prefix(9)),
            let calibration = TouchMatrix(numbers.dropFirst(9))
        else { return nil }
        return TouchMapping(calibration: calibration, applied: applied)
    }
}
