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
        case .failed(let claim, let error): explain(error, needing: claim.action)
        }
    }

    func explain(_ error: BusError, needing action: PolkitAction? = nil) -> CommandError {
        if error.meansAbsent || error.name == .noReply {
            return explain(error.meansAbsent ? .absent : .stalled)
        }
        return .failed((error.isRefusal ? action?.refusal : nil) ?? error.description.printable)
    }
}

extension BusError {
    /// Whether polkit said no. The daemon also denies access while polkit cannot be reached.
    fileprivate var isRefusal: Bool {
        name == .accessDenied && !description.hasPrefix(PolkitAction.outagePrefix)
    }
}

extension ClientFault {
    var isRefusal: Bool {
        if case .failed(_, let error) = self { error.isRefusal } else { false }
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
