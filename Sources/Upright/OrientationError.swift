import UprightClient
import UprightDBus
import UprightText

/// Why a monitor or a coordinator cannot do its job at present. It recovers when the cause is gone.
public enum OrientationError: Error, Hashable, Sendable, CustomStringConvertible {
    /// The bus cannot be reached, for the reason given.
    case busUnavailable(String)
    /// No sensor daemon is on the bus.
    case serviceUnavailable
    /// The daemon or the bus has not answered for ten seconds.
    case notResponding
    /// The daemon has no accelerometer.
    case noAccelerometer
    /// Polkit refused, as it does outside the active session.
    case notAuthorized
    /// The daemon is iio-sensor-proxy, which has no restrictions.
    case restrictionUnsupported
    /// Anything else, in the daemon's or the system's words.
    case failed(String)

    /// A sentence in English that is safe to print.
    public var description: String {
        switch self {
        case .busUnavailable(let cause): "Cannot reach the bus: \(cause.printable)"
        case .serviceUnavailable: "No sensor daemon is running. Start uprightd."
        case .notResponding: "The sensor daemon is not answering."
        case .noAccelerometer: "The sensor daemon has found no accelerometer."
        case .notAuthorized: "Not authorized. Polkit usually allows only the active session."
        case .restrictionUnsupported: "This sensor daemon cannot restrict orientations. That needs uprightd."
        case .failed(let cause): cause.printable
        }
    }
}

extension OrientationError {
    init(_ fault: ClientFault) {
        switch fault {
        case .absent: self = .serviceUnavailable
        case .stalled: self = .notResponding
        case .unsupported: self = .restrictionUnsupported
        case .refused: self = .notAuthorized
        case .failed(_, let error) where error.name == .accessDenied: self = .notAuthorized
        case .failed(_, let error): self = .failed(error.description.printable)
        }
    }
}
