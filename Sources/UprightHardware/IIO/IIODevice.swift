import UprightLinux
import UprightModel
import UprightText

/// An IIO device's place in sysfs and in /dev.
struct IIODevice: Equatable, Sendable {
    let sysPath: String

    /// "iio:device0"
    var id: String { Files.lastName(in: sysPath) }

    func path(_ attribute: String) -> String {
        sysPath + "/" + attribute
    }

    /// The path of the first of these attributes that exists.
    func firstPath(of attributes: [String]) -> String? {
        attributes.lazy.map(path).first(where: Files.exists)
    }

    private var isBufferOn: Bool { (try? Files.attribute(path("buffer/enable"))) == "1" }

    /// Switches the buffer off if it is on and nobody reads it, as after a crash. It makes raw reads fail.
    func releaseAbandonedBuffer() {
        guard isBufferOn, let reservation = try? BufferReservation(of: self) else { return }
        defer { reservation.end() }
        guard (try? Files.setAttribute(path("buffer/enable"), to: "0")) != nil else { return }
        Log.info("\(id): switched off a buffer that had been left on.")
    }

    /// The width of a channel's counts, if its scan type, such as "le:s16/32>>0", calls them signed.
    func signedBits(of channel: IIOChannel) -> Int? {
        let type = (try? Files.attribute(path("scan_elements/in_\(channel.name)_type"))) ?? ""
        let format = type.drop { $0 != ":" }.dropFirst()
        return format.first == "s" ? Int(format.dropFirst().prefix(while: \.isNumber).prefix(2)) : nil
    }

    /// Raises the sampling frequency of these channels to what the sensor needs, or as near as the chip offers.
    func raiseFrequency(of channels: [IIOChannel], for sensor: Sensor) -> AttributeOverride? {
        let rate = sensor.neededRate
        let attributes = channels.flatMap { $0.attributes(for: "sampling_frequency") }
        guard let path = firstPath(of: attributes) else { return nil }
        // Drivers often pair a channel's frequency with the whole device's list.
        let list = firstPath(of: attributes.map { $0 + "_available" }).flatMap { try? Files.attribute($0) }
        let target = Self.frequency(
            for: rate, available: list ?? "", listsLimits: sensor.quirks.contains(.listsFrequencyLimits))
        return AttributeOverride(path, to: target) { $0 < min(rate, target) }
    }

    /// The slowest offered frequency that is fast enough, else the fastest.
    ///
    /// - Parameters:
    ///   - available: A list, or a range as `[minimum step maximum]`.
    ///   - listsLimits: Whether a list of three that starts with 0 is "off, least, most".
    static func frequency(for wanted: Double, available: String, listsLimits: Bool = false) -> Double {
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

    /// Has a hardware queue deliver as often as the sensor needs. With a timeout of 0, cros-ec's never does.
    func shortenQueueTimeout(for sensor: Sensor) -> AttributeOverride? {
        let timeout = 1 / sensor.neededRate
        return AttributeOverride(path("buffer/hwfifo_timeout"), to: timeout) { $0 == 0 || $0 > timeout }
    }

}
