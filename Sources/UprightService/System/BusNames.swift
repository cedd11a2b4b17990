import UprightDBus
import UprightLinux
import UprightProtocol

/// Takes the daemon's names, one after the other.
struct BusNames {
    private static let allowReplacement: UInt32 = 1
    private static let replaceExisting: UInt32 = 2
    private static let doNotQueue: UInt32 = 4
    private static let primaryOwner: UInt32 = 1
    private static let policyHint: String =
        "Install the bus policy, org.upright.conf, and start the daemon as a service; or use --session."

    let server: BusServer
    let bus: Bus
    let replaces: Bool

    /// - Parameter completion: Gets nil once the daemon is on the bus.
    func request(
        _ services: ArraySlice<Service> = Service.allCases[...], completion: @escaping (FatalError?) -> Void
    ) {
        guard let service = services.first else { return completion(nil) }
        // Only the last name says whether another daemon is running.
        let flags =
            Self.allowReplacement | (replaces ? Self.replaceExisting : 0)
            | (service == .sensors ? Self.doNotQueue : 0)
        server[service].call("RequestName", of: .bus, [.string(service.busName), .uint32(flags)]) { reply in
            if service == .sensors, let failure = failure(in: reply) { return completion(failure) }
            if case .failure(let error) = reply, error.name == .accessDenied {
                Log.warning("The bus does not let this user own \(service.busName). \(Self.policyHint)")
            }
            request(services.dropFirst(), completion: completion)
        }
    }

    private func failure(in reply: Result<[Value], BusError>) -> FatalError? {
        let name = SensorProxy.busName
        switch reply {
        case .success(let values) where values.first?.asUInt32 == Self.primaryOwner:
            return nil
        case .success where replaces:
            return FatalError("\(name) is taken, and its owner refuses to be replaced. Stop it first.")
        case .success:
            let stop = bus == .session ? "Stop it" : "Stop it with 'systemctl stop iio-sensor-proxy'"
            return FatalError("\(name) is taken by another daemon. \(stop), or use --replace.")
        case .failure(let error) where error.name == .accessDenied:
            return FatalError("The bus does not let this user own \(name). \(Self.policyHint)")
        case .failure(let error):
            return FatalError("Cannot take \(name): \(error)")
        }
    }
}
