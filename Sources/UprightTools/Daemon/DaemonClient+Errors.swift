import UprightDBus
import UprightProtocol
import UprightText

/// The bus's errors, as a user should hear them.
extension DaemonClient {
    var notRunning: CommandError {
        .failed(
            bus == .session
                ? "uprightd is not running on the session bus. Start it with 'uprightd --session'."
                : "uprightd is not running. Run 'uprightctl doctor' to see why.")
    }

    func explain(_ error: BusError, needing action: PolkitAction? = nil) -> CommandError {
        if error.meansAbsent { return notRunning }
        if error.name == .noReply {
            return .failed("the daemon did not answer. See 'journalctl -u upright'.")
        }
        guard error.name == .accessDenied, let action else { return .failed(error.description.printable) }
        return .failed(action.refusal)
    }
}

extension PolkitAction {
    /// What a refusal means, and the way on.
    var refusal: String {
        let who =
            self == .readMotion
            ? "Raw motion can reveal typing, so it needs an administrator: run this with sudo."
            : "It is for the active local session, which an SSH login is not: run this there, or with sudo."
        return "polkit did not allow \(rawValue). \(who)"
    }
}
