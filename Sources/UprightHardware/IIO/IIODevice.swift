import UprightLinux

/// An IIO device's place in sysfs and in /dev.
struct IIODevice: Equatable, Sendable {
    let sysPath: String
    /// "iio:device0"
    let id: String

    init(_ record: DeviceRecord) {
        sysPath = record.sysPath
        id = record.sysName
    }

    func path(_ attribute: String) -> String {
        sysPath + "/" + attribute
    }

    /// The path of the first of these attributes that exists.
    func firstPath(of attributes: [String]) -> String? {
        attributes.lazy.map(path).first(where: Files.exists)
    }

    /// Takes the right to switch the buffer, or gives nil if another reader has it.
    ///
    /// Writing to `buffer/enable` without it would silence that reader.
    func reserveBuffer() -> BufferReservation? {
        BufferReservation(node: "/dev/" + id, sysPath: sysPath)
    }

    /// Switches the buffer off if it is on and nobody reads it, as after a crash. It makes raw reads fail.
    func releaseAbandonedBuffer() {
        let enable = path("buffer/enable")
        guard (try? Files.attribute(enable)) == "1", let reservation = reserveBuffer() else { return }
        withExtendedLifetime(reservation) {
            guard (try? Files.setAttribute(enable, to: "0")) != nil else { return }
            Log.info("\(id): switched off a buffer that had been left on.")
        }
    }

    /// Attaches the device's own trigger, if it has one and none is set. libiio never does.
    func attachTrigger() {
        let current = path("trigger/current_trigger")
        guard (try? Files.attribute(current)) == "", let name = try? Files.attribute(path("name")) else {
            return
        }
        let own = ["\(name)-dev\(id.drop { !$0.isNumber })", "\(name)-trigger"]
        let directory = "/sys/bus/iio/devices/"
        let triggers = Files.names(in: directory).filter { $0.hasPrefix("trigger") }
            .compactMap { try? Files.attribute(directory + $0 + "/name") }
        if let trigger = own.first(where: triggers.contains) { try? Files.setAttribute(current, to: trigger) }
    }
}
