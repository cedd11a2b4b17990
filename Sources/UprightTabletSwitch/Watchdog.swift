import Glibc
import UprightLinux

/// systemd's watchdog, which kills this process if it hangs. See sd_notify(3).
enum Watchdog {
    /// Gives the process this many seconds to call again.
    static func arm(for seconds: Double) {
        notify("WATCHDOG_USEC=\(Int(seconds * 1e6))")
    }

    static func disarm() {
        arm(for: 0)
    }

    private static func notify(_ message: String) {
        guard let path = Process.environment("NOTIFY_SOCKET") else { return }
        var address = sockaddr_un()
        address.sun_family = sa_family_t(AF_UNIX)
        withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: path.utf8.prefix($0.count - 1)) }
        let file = FileDescriptor(owning: socket(AF_UNIX, Int32(SOCK_DGRAM.rawValue), 0))
        withUnsafeBytes(of: &address) { bytes in
            let target = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self)
            _ = sendto(
                file.rawValue, message, message.utf8.count, Int32(MSG_DONTWAIT), target,
                socklen_t(bytes.count))
        }
    }
}
