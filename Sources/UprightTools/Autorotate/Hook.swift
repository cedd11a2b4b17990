import OrientationCore
import UprightLinux

/// The command of `--exec`. It runs once at a time, and changes meanwhile fold into the newest.
final class Hook {
    /// Seconds after which it is killed with all that it started, since later turns wait for it.
    private static let timeout: Double = 20

    private let command: String
    private let loop: EventLoop
    private var deadline: EventLoop.Timer?
    private var child: ChildProcess?
    private var next: [String: String]?
    private var latest: [String: String]?
    private(set) var hasFailed: Bool = false

    init(_ command: String, on daemon: DaemonConnection) throws(CommandError) {
        self.command = command
        loop = daemon.loop
        try daemon.watch([.childChanged]) { [weak self] _ in self?.reap() }
    }

    var isRunning: Bool { child != nil }

    var hasRun: Bool { latest != nil }

    /// Does nothing if the latest run was given the same.
    func run(orientation: SensorOrientation, output: String?, isLocked: Bool, isTabletMode: Bool) {
        let environment = [
            "UPRIGHT_ORIENTATION": orientation.rawValue,
            "UPRIGHT_TRANSFORM": String(orientation.quarterTurns),
            "UPRIGHT_OUTPUT": output ?? "",
            "UPRIGHT_LOCKED": isLocked ? "1" : "0",
            "UPRIGHT_TABLET_MODE": isTabletMode ? "1" : "0",
        ]
        guard environment != latest else { return }
        next = environment
        latest = environment
        startNext()
    }

    private func startNext() {
        guard child == nil, let environment = next else { return }
        next = nil
        do {
            child = try ChildProcess(["/bin/sh", "-c", command], environment: environment, leadsGroup: true)
            deadline = loop.schedule(after: Self.timeout) { [weak self] in self?.killIfRunning() }
        } catch {
            complain("Cannot run the hook: \(error).")
        }
    }

    /// The hook may have ended unnoticed while the loop waited for the desktop. What it left then lives on.
    private func killIfRunning() {
        guard !reap() else { return }
        complain("The hook hung, and was killed. End a command that keeps running with &.")
        child?.kill()
    }

    @discardableResult
    private func reap() -> Bool {
        guard let status = child?.statusIfEnded() else { return false }
        child = nil
        deadline?.cancel()
        if status != 0 { complain("The hook ended with status \(status).") }
        startNext()
        return true
    }

    private func complain(_ message: String) {
        hasFailed = true
        Output.note(message)
    }
}
