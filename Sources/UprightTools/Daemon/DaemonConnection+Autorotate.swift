import UprightCommandLine
import UprightDBus

/// An `uprightctl autorotate` that is running.
struct RunningAutorotate: Equatable {
    let process: ClientProcess
    /// Its command line, which stays out of the output.
    let arguments: [String]

    var isOnlyInTabletMode: Bool { arguments.contains("--tablet-mode-only") }

    var hasHook: Bool { options?.has(.exec) == true }

    var options: Arguments? { try? Arguments(arguments.dropFirst(), options: Command.autorotate.options) }

    /// The session that it turns, which is empty if it is another user's.
    var session: DesktopSession { DesktopSession { process.record?.environment($0) } }
}

extension DaemonConnection {
    /// Those on this bus. One that waits for a switch claims nothing, so the daemon does not know them all.
    func runningAutorotates() -> [RunningAutorotate] {
        let names = (try? connection.callAndWait("ListNames", of: .bus))?.first?.asStrings ?? []
        return names.filter { $0.hasPrefix(":") }.map(process(of:)).compactMap { process in
            guard process.processName == "uprightctl", let arguments = process.record?.arguments,
                arguments.contains("autorotate")
            else { return nil }
            return RunningAutorotate(process: process, arguments: arguments)
        }
    }
}
