import UprightLinux
import UprightModel
import UprightText

/// The attribute that sets how often a sensor's chip measures.
struct SamplingFrequency {
    private let path: String
    private let available: String
    private let listsLimits: Bool

    init?(of layout: IIOLayout, quirks: Quirks) {
        let attributes = (layout.polled + layout.buffered).flatMap {
            $0.attributes(for: "sampling_frequency")
        }
        guard let path = layout.device.firstPath(of: attributes) else { return nil }
        self.path = path
        // Drivers often pair a channel's frequency with the whole device's list.
        let list = layout.device.firstPath(of: attributes.map { $0 + "_available" })
        available = list.flatMap { try? Files.attribute($0) } ?? ""
        listsLimits = quirks.contains(.listsFrequencyLimits)
    }

    /// Whether `hold(at:slows:)` would change it.
    func wouldChange(to hertz: Double, slows: Bool) -> Bool {
        (try? AttributeFile(path: path).number()).map { needsChange(from: $0, to: hertz, slows: slows) }
            ?? false
    }

    /// Raises it to this, or as near as the chip offers. With `slows`, a higher frequency is lowered too.
    func hold(at hertz: Double, slows: Bool) -> AttributeOverride? {
        AttributeOverride(path, to: offer(for: hertz)) { needsChange(from: $0, to: hertz, slows: slows) }
    }

    private func needsChange(from present: Double, to hertz: Double, slows: Bool) -> Bool {
        let target = offer(for: hertz)
        return present < min(hertz, target) || slows && present > target
    }

    private func offer(for hertz: Double) -> Double {
        Self.offer(for: hertz, available: available, listsLimits: listsLimits)
    }

    /// The slowest offered frequency that is fast enough, else the fastest.
    ///
    /// - Parameters:
    ///   - available: A list, or a range as `[minimum step maximum]`.
    ///   - listsLimits: Whether a list of three that starts with 0 is "off, least, most".
    static func offer(for wanted: Double, available: String, listsLimits: Bool = false) -> Double {
        let numbers = available.split { $0.isWhitespace || $0 == "[" || $0 == "]" }.compactMap {
            Double(decimal: $0)
        }
        if listsLimits, numbers.count == 3, numbers[0] == 0 {
            return min(max(wanted, numbers[1]), numbers[2])
        }
        if available.hasPrefix("["), numbers.count == 3 {
            let (minimum, step, maximum) = (numbers[0], numbers[1], numbers[2])
            let onGrid = step > 0 ? minimum + ((wanted - minimum) / step).rounded(.up) * step : wanted
            return min(max(onGrid, minimum), maximum)
        }
        return numbers.filter { $0 >= wanted }.min() ?? numbers.max() ?? wanted
    }
}
