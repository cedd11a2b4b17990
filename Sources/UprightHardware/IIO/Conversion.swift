import OrientationCore
import UprightLinux
import UprightModel
import UprightText

/// Turns a channel's raw counts into its unit.
struct Conversion {
    /// Lux in direct sunlight, which stands for a level that is too bright to measure.
    private static let sunlight: Double = 100_000
    private static let warnings: Locked<Set<String>> = Locked([])

    /// The width of a signed count that may be shown as unsigned.
    var signedBits: Int?
    private var overRange: Double?
    private var offset: Double = 0
    private var scale: Double = 1

    /// One for each channel. An unreadable setting is a failure, to be tried again. Nonsense is ignored.
    ///
    /// - Parameter fallbacks: Channels whose settings hold where these have none.
    static func all(of channels: [IIOChannel], fallbacks: [IIOChannel] = [], for sensor: Sensor)
        throws(ReadFailure) -> [Conversion]
    {
        var conversions = channels.map { _ in
            Conversion(overRange: sensor.quirks.contains(.minusOneIsTooBright) ? -1 : nil)
        }
        // A proximity threshold is in raw counts.
        guard !channels.contains(where: \.isFinal), sensor.kind != .proximity else {
            return conversions
        }
        let sources = channels.map { [$0] + fallbacks.filter { !$0.isFinal } }
        for (index, source) in sources.enumerated() {
            conversions[index].offset = try setting("offset", of: source, for: sensor) ?? 0
        }
        var scales: [Double?] = []
        do {
            for source in sources { scales.append(try setting("scale", of: source, for: sensor)) }
        } catch {
            // Gravity's size is learnt, so raw counts will do.
            guard sensor.kind == .accelerometer else { throw error }
            warn("\(sensor.title): \(error). Using raw counts.")
        }
        // All axes are scaled or none, or one would outweigh the others.
        let usable = scales.compactMap { $0 }.filter { $0 != 0 }
        if usable.count == channels.count {
            for index in channels.indices { conversions[index].scale = usable[index] }
            // An angle with a scale is in radians, and one without in degrees.
            if sensor.kind == .hinge, usable != [1] { conversions[0].scale *= 180 / .pi }
        }
        return conversions
    }

    func callAsFunction(_ raw: Double) -> Double {
        guard raw != overRange else { return Self.sunlight }
        guard let signedBits else { return (raw + offset) * scale }
        let range = Double(sign: .plus, exponent: signedBits, significand: 1)
        return (((range / 2..<range).contains(raw) ? raw - range : raw) + offset) * scale
    }

    /// Logs a fault once, though the settings are read at every claim.
    private static func warn(_ message: String) {
        if warnings.withLock({ $0.insert(message).inserted }) { Log.warning(message) }
    }

    private static func setting(_ name: String, of channels: [IIOChannel], for sensor: Sensor)
        throws(ReadFailure)
        -> Double?
    {
        guard
            let path = IIODevice(sysPath: sensor.device.sysPath).firstPath(
                of: channels.flatMap { $0.attributes(for: name) })
        else {
            return nil
        }
        let text: String
        do { text = try Files.attribute(path) } catch { throw ReadFailure("cannot read its \(name)", error) }
        guard !text.isEmpty else { throw ReadFailure("its \(name) is empty") }
        if let number = Double(decimal: text), number == 0 || (1e-12...1e12).contains(abs(number)) {
            return number
        }
        warn("\(sensor.title): ignoring its \(name) \(text.quoted): it is no usable number.")
        return nil
    }
}
