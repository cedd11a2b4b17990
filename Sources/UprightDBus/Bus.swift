import UprightCDBus
import UprightLinux

/// Which bus to join.
package enum Bus: Hashable, Sendable {
    case system
    case session
    case address(String)

    /// Looked up here, because libdbus would remember an old address, and launch a session bus unasked.
    func resolvedAddress() throws(BusError) -> String {
        func variable(_ name: String) -> String? {
            Process.environment(name).flatMap { $0.isEmpty ? nil : $0 }
        }
        switch self {
        case .address(let address):
            return address
        case .system:
            return variable("DBUS_SYSTEM_BUS_ADDRESS") ?? "unix:path=/run/dbus/system_bus_socket"
        case .session:
            if let address = variable("DBUS_SESSION_BUS_ADDRESS") { return address }
            guard let directory = variable("XDG_RUNTIME_DIR"), let path = dbus_address_escape_value(directory)
            else { throw BusError(.noServer, "DBUS_SESSION_BUS_ADDRESS is not set") }
            defer { dbus_free(path) }
            return "unix:path=\(String(cString: path))/bus"
        }
    }
}
