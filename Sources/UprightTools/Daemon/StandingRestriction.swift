import OrientationCore
import UprightDBus
import UprightProtocol

/// A restriction that is made again when the daemon restarts.
final class StandingRestriction {
    private let daemon: DaemonClient
    private let request: [Value]
    private var cookie: Value?
    private var nameWatch: NameWatch?

    init(to orientations: InterfaceOrientationMask, reason: String, on daemon: DaemonClient)
        throws(CommandError)
    {
        self.daemon = daemon
        request = [.strings(orientations.names), .string(reason)]
        let owner = daemon.owner(of: Rotation.busName)
        cookie = try daemon.call(
            Rotation.Method.restrict.rawValue, of: Rotation.endpoint, request, needing: .controlRotation
        ).first
        let supported = try daemon.rotation().supported
        if !Set(supported).isSubset(of: orientations.names) {
            Output.note(
                "uprightctl restrict: warning: not in force for now, as it conflicts with another restriction or the configuration."
            )
        }
        nameWatch = daemon.watchRestarts(after: owner) { [weak self] in self?.follow(isRunning: $0) }
    }

    /// Exiting would end it too, but the next command of a script might still see it.
    func end() {
        guard let cookie else { return }
        _ = try? daemon.connection.callAndWait(
            Rotation.Method.unrestrict.rawValue, of: Rotation.endpoint, [cookie],
            options: CallOptions(timeout: 1))
    }

    private func follow(isRunning: Bool) {
        cookie = nil
        guard isRunning else { return }
        daemon.connection.call(Rotation.Method.restrict.rawValue, of: Rotation.endpoint, request) {
            [weak self] reply in
            guard let self else { return }
            do throws(BusError) {
                cookie = try reply.get().first
            } catch {
                Output.note(
                    "uprightctl restrict: cannot restrict again: \(daemon.explain(error, needing: .controlRotation))"
                )
            }
        }
    }
}
