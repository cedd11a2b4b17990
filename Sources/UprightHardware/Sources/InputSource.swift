import OrientationCore
import UprightLinux

/// A sensor behind an event node. The node stays open, because opening it can take a second.
final class InputSource<Value: Measurement>: SampleSource {
    private var device: InputDevice
    private let state: (InputDevice) throws(Errno) -> Value
    private var held: Value?
    private var isSilent: Bool = false

    private init(node: String, state: @escaping (InputDevice) throws(Errno) -> Value) throws(ReadFailure) {
        self.state = state
        do {
            device = try InputDevice(node: node)
        } catch {
            throw ReadFailure("cannot open \(node)", error)
        }
    }

    var silence: Silence? { isSilent ? Silence(descriptor: device.file.rawValue) : nil }

    func read(at time: Double) throws(ReadFailure) -> Value? {
        do {
            try device.discardEvents()
            let value = try state(device)
            isSilent = value == held
            held = value
            return value
        } catch {
            throw ReadFailure("cannot read the input device", error)
        }
    }
}

extension InputSource<Vector> {
    /// Most of these drivers count about 256 to one g.
    private static let unit: Double = 9.80665 / 256

    convenience init(axesAt node: String) throws(ReadFailure) {
        try self.init(node: node) { device throws(Errno) in
            try Vector { axis throws(Errno) in Double(try device.position(ofAxis: axis)) * Self.unit }
        }
    }
}

extension InputSource<Double> {
    /// Gives 1 for near and 0 for far.
    convenience init(proximitySwitchAt node: String) throws(ReadFailure) {
        try self.init(node: node) { device throws(Errno) in try device.isOn(.frontProximity) ? 1 : 0 }
    }
}
