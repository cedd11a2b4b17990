import OrientationCore
import UprightLinux

/// The command of `--exec`. It runs once at a time, and turns meanwhile fold into the newest.
final class Hook {
    private let command: String
    private var child: ChildProcess?
    private var next: [String: String]?
    private(set) var hasFailed: Bool = false

    init(_ command: String, on daemon: DaemonClient) throws(CommandError) {
        self.command = command
        try daemon.watch([.childChanged]) { [weak self] _ in self?.reap() }
    }

    var isRunning: Bool { child != nil }

    func run(orientation: SensorOrientation, output: String?) {
        next = [
            "UPRIGHT_ORIENTATION": orientation.rawValue,
            "UPRIGHT_TRANSFORM": String(orientation.quarterTurns),
            "UPRIGHT_OUTPUT": output ?? "",
        ]
        startNext()
    }

    private func startNext() {
        guard child == nil, let environment = next else { return }
        next = nil
        do {
            child = try ChildProcess(["/bin/sh", "-c", command], environment: environment)
        } catch {
            complain("Cannot run the hook: \(error).")
        }
    }

    private func reap() {
        guard let status = child?.statusIfEnded() else { return }
        child = nil
        if status != 0 { complain("The hook ended with status \(status).") }
        startNext()
    }

    private func complain(_ message: String) {
        hasFailed = true
        Output.note(message)
    }
}
