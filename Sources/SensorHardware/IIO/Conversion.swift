import Linux
import OrientationCore
import Text

/// Turns a channel's raw counts into its unit.
struct Conversion {
    private var offset: Double = 0
    private var scale: Double = 1

    /// - Parameter standIns: Channels whose settings hold where this one has none.
    init(of channel: IIOChannel, standIns: [IIOChannel] = [], in run: IIORun) throws(ReadFailure) {
        // A proximity threshold is in raw counts.
        guard !channel.isFinal, run.kind != .proximity else { return }
        let channels = [channel] + standIns.filter { !$0.isFinal }
        offset = try Self.setting("offset", of: channels, in: run) { abs($0) < 1e12 } ?? 0
        scale = try Self.setting("scale", of: channels, in: run) { (1e-12...1e12).contains(abs($0)) } ?? 1
    }

    func callAsFunction(_ raw: Double) -> Double {
        (raw + offset) * scale
    }

    private static func setting(
        _ name: String, of channels: [IIOChannel], in run: IIORun, isUsable: (Double) -> Bool
    ) throws(ReadFailure) -> Double? {
        guard let path = run.layout.device.firstPath(of: channels.flatMap { $0.attributes(for: name) }) else {
            return nil
        }
        let text: String
        do {
            text = try Files.attribute(path)
        } catch {
            // Gravity's size is learnt. Any other reading would be wrong without its scale.
            guard run.kind == .accelerometer else { throw ReadFailure("cannot read its \(name)", error) }
            run.health.warn("ignoring its \(name), which cannot be read: \(error).")
            return nil
        }
        if let number = Double(decimal: text), isUsable(number) { return number }
        run.health.warn("ignoring its \(name) \(text.quoted): it is no usable number.")
        return nil
    }
}
