import UprightCUdev
import UprightLinux

/// What udev knows about a device. Getting it asks nothing of the hardware.
package struct DeviceRecord: Equatable, Sendable {
    package let sysPath: String
    package let properties: [String: String]

    package init(sysPath: String, properties: [String: String]) {
        self.sysPath = sysPath
        self.properties = properties
    }

    /// Looks a device up, and fails if it is not there.
    package init?(sysPath: String) {
        let udev = udev_new()
        defer { udev_unref(udev) }
        self.init(consuming: udev_device_new_from_syspath(udev, sysPath))
    }

    fileprivate init?(consuming device: OpaquePointer?) {
        guard let device else { return nil }
        defer { udev_device_unref(device) }
        guard let path = udev_device_get_syspath(device) else { return nil }
        var properties: [String: String] = [:]
        for entry in entries(udev_device_get_properties_list_entry(device)) {
            properties[entry.name] = entry.value
        }
        properties["SUBSYSTEM"] = udev_device_get_subsystem(device).map(String.init(cString:))
        self.init(sysPath: String(cString: path), properties: properties)
    }

    /// The devices of these subsystems.
    ///
    /// - Parameter isWanted: Looks at a sysfs path, to save the cost of a record.
    package static func all(in subsystems: [String], where isWanted: (String) -> Bool = { _ in true })
        -> [Self]
    {
        let udev = udev_new()
        defer { udev_unref(udev) }
        guard let enumerator = udev_enumerate_new(udev) else { return [] }
        defer { udev_enumerate_unref(enumerator) }
        for subsystem in subsystems { udev_enumerate_add_match_subsystem(enumerator, subsystem) }
        udev_enumerate_scan_devices(enumerator)
        return entries(udev_enumerate_get_list_entry(enumerator)).map(\.name).filter(isWanted).compactMap {
            DeviceRecord(consuming: udev_device_new_from_syspath(udev, $0))
        }
    }

    package var subsystem: String { properties["SUBSYSTEM"] ?? "" }

    /// The last part of the path, such as "iio:device0".
    package var sysName: String { Files.lastComponent(of: sysPath) }

    /// The device node, if there is one.
    package var node: String? {
        properties["DEVNAME"].map { $0.hasPrefix("/") ? $0 : "/dev/" + $0 }
    }

    /// The text of a sysfs attribute, or nil if it is missing, unreadable or empty. This may block.
    package func attribute(_ name: String) -> String? {
        (try? Files.attribute(sysPath + "/" + name)).flatMap { $0.isEmpty ? nil : $0 }
    }

    /// Whether an event node has this switch. The input core answers from memory, without the driver.
    package func hasSwitch(_ kind: InputDevice.Switch) -> Bool {
        attribute("../capabilities/sw").map(kind.isListed) ?? false
    }
}

/// Tells an event loop of devices that come, change and go, for as long as it is kept.
package final class UdevMonitor {
    package enum Event {
        case present(DeviceRecord)
        case removed(DeviceRecord)
        /// The kernel's queue overflowed.
        case lost
    }

    private let udev: OpaquePointer?
    private let monitor: OpaquePointer?
    private var watch: EventLoop.Watch?

    package init(subsystems: [String], on loop: EventLoop, handler: @escaping (Event) -> Void) throws(Errno) {
        udev = udev_new()
        monitor = udev_monitor_new_from_netlink(udev, "udev")
        guard let monitor else { throw .current }
        for subsystem in subsystems {
            udev_monitor_filter_add_match_subsystem_devtype(monitor, subsystem, nil)
        }
        let status = udev_monitor_enable_receiving(monitor)
        guard status >= 0 else { throw Errno(-status) }
        watch = loop.watch(udev_monitor_get_fd(monitor)) { _ in
            guard let device = udev_monitor_receive_device(monitor) else {
                // Not "try again": an event came, and what it said cannot be had.
                if Errno.current != .wouldBlock { handler(.lost) }
                return
            }
            let action = udev_device_get_action(device).map(String.init(cString:))
            guard let record = DeviceRecord(consuming: device) else { return }
            handler(action == "remove" ? .removed(record) : .present(record))
        }
    }

    deinit {
        watch?.cancel()
        udev_monitor_unref(monitor)
        udev_unref(udev)
    }
}

private func entries(_ first: OpaquePointer?) -> [(name: String, value: String)] {
    guard let first else { return [] }
    return sequence(first: first, next: udev_list_entry_get_next).map { entry in
        (
            String(cString: udev_list_entry_get_name(entry)),
            udev_list_entry_get_value(entry).map(String.init(cString:)) ?? ""
        )
    }
}
