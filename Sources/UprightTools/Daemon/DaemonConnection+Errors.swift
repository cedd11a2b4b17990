import UprightClient
import UprightDBus
import UprightProtocol
import UprightText

/// The bus's errors, as a user should hear them.
extension DaemonConnection {
    func explain(_ fault: ClientFault) -> CommandError {
        switch fault {
        case .absent where bus == .session:
            .failed("uprightd is not running on the session bus. Start it with 'uprightd --session'.")
        case .absent: .failed("uprightd is not running. Run 'uprightctl doctor' to see why.")
        case .stalled: .failed("the daemon did not answer. See 'journalctl -u upright'.")
        case .unsupported:
            .failed(
                "this needs uprightd, but iio-sensor-proxy is running in its place. Run 'uprightctl doctor' for help."
            )
        case .refused(let claim): .failed(claim.action.refusal)
        case .failed(_, let error): explain(error)
        }
    }

    func explain(_ error: BusError) -> CommandError {
        if error.meansAbsent || error.name == .noReply {
            return explain(error.meansAbsent ? .absent : .stalled)
        }
        return .failed(error.description.printable)
    }
}

extension ClientFault {
    var isRefusal: Bool {
        if case .refused = self { true } else { false }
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
