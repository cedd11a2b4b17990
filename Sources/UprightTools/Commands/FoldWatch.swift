import UprightClient
import UprightProtocol

/// Tells `monitor` of tablet mode: from a switch, since desktops go by that, or else from the hinge.
///
/// Only claimants hear of the hinge. Its claim is no part of the client's request, so that a refusal spoils nothing else.
final class FoldWatch {
    private let daemon: DaemonConnection
    private let tabletMode: TabletMode
    private let onChange: (Bool?) -> Void
    /// The daemon that has been asked for the hinge.
    private var claimedFrom: String?
    private var isClaimAnswered: Bool = false
    private var isOn: Bool?

    /// - Parameter onChange: Gets whether the machine is a tablet, or nil once nothing can tell.
    init(on daemon: DaemonConnection, onChange: @escaping (Bool?) -> Void) throws(CommandError) {
        self.daemon = daemon
        self.onChange = onChange
        tabletMode = try TabletMode(on: daemon.loop, isRequired: false)
        tabletMode.onChange = { [unowned self] in update() }
    }

    func update() {
        if let isSwitchOn = tabletMode.isSwitchOn { return report(isSwitchOn) }
        guard let state = daemon.client?.state, let owner = state.owner else { return }
        guard state.hinge.isAvailable else { return report(nil) }
        if claimedFrom != owner { claim(from: owner) }
        if isClaimAnswered { report(state.hinge.isTabletMode) }
    }

    private func claim(from owner: String) {
        claimedFrom = owner
        isClaimAnswered = false
        daemon.connection.call(Hinge.Method.claim.rawValue, of: Hinge.endpoint) { [weak self] reply in
            guard let self, claimedFrom == owner, case .success = reply else { return }
            isClaimAnswered = true
            update()
        }
    }

    private func report(_ new: Bool?) {
        guard new != isOn else { return }
        isOn = new
        onChange(new)
    }
}
