import Glibc
import UprightLinux

/// The Wayland compositor of a session.
struct Compositor {
    enum Name: String, CaseIterable {
        case sway, hyprland, labwc, wayfire, river, niri, cage, weston
    }

    /// Nil for one that is not known.
    let name: Name?
    /// Nil if it cannot be seen from here, as from a container.
    let processID: Int32?

    /// The process behind the socket says most: cage sets no variable, and distributions rename labwc's desktop.
    init(of session: DesktopSession) {
        let id = (try? WaylandConnection.socket(in: session).connect())?.peerProcessID
        // Nix calls a program ".sway-wrapped".
        let words = id.flatMap { Process.name(of: UInt32($0)) }?.lowercased().split { !$0.isLetter } ?? []
        let running = words.lazy.compactMap { Name(rawValue: String($0)) }.first
        let declared = (session.names + [session.kind?.rawValue ?? ""]).compactMap {
            Name(rawValue: $0.lowercased())
        }
        name = running ?? declared.first
        processID = running == nil ? nil : id
    }

    var arguments: [String] { processID.map { ProcessRecord(id: String($0)).arguments } ?? [] }

    /// The path that its command line gives with one of these flags.
    func path(after flags: String...) -> String? {
        let words = arguments.flatMap {
            $0.hasPrefix("--") ? $0.split(separator: "=", maxSplits: 1) : [$0[...]]
        }
        guard let processID, let path = words.drop(while: { !flags.contains(String($0)) }).dropFirst().first
        else { return nil }
        return path.hasPrefix("/") ? String(path) : Files.resolved("/proc/\(processID)/cwd") + "/" + path
    }
}

extension FileDescriptor {
    /// The process that listens at the other end of a Unix socket.
    fileprivate var peerProcessID: Int32? {
        // A `struct ucred`: the process, the user and the group.
        var credentials: [Int32] = [0, 0, 0]
        var size = socklen_t(credentials.count * MemoryLayout<Int32>.size)
        getsockopt(rawValue, SOL_SOCKET, SO_PEERCRED, &credentials, &size)
        return credentials[0] > 0 ? credentials[0] : nil
    }
}
