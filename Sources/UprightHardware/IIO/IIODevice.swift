import UprightLinux
import UprightModel
import UprightText

/// An IIO device's place in sysfs and in /dev.
struct IIODevice: Equatable, Sendable {
    let sysPath: String

    /// "iio:device0"
    var id: String { Files.lastComponent(of: sysPath) }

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

    /// Has a hardware queue deliver as often as the chip measures. With a timeout of 0, cros-ec's never does.
    func shortenQueueTimeout(for hertz: Double) -> AttributeOverride? {
        let timeout = 1 / hertz
        return AttributeOverride(path("buffer/hwfifo_timeout"), to: timeout) { $0 == 0 || $0 > timeout }
    }
}
