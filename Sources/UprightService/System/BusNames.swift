import UprightDBus
import UprightLinux
import UprightProtocol

/// Takes the daemon's names.
enum BusNames {
    private static let allowReplacement: UInt32 = 1
    private static let replaceExisting: UInt32 = 2
    private static let doNotQueue: UInt32 = 4
    private static let primaryOwner: UInt32 = 1

    /// - Parameter completion: Gets nil once the daemon is on the bus.
    static func request(
        on connection: Connection, bus: Bus, replacing: Bool, completion: @escaping (FatalError?) -> Void
    ) {
        let flags = allowReplacement | (replacing ? replaceExisting : 0)
        let policyHint =
            "Install the bus policy, org.upright.conf, and start the daemon as a service; or use --session."
        // Ours come first, so that a client which sees the last can count on them.
        for name in [Rotation.busName, Hinge.busName] {
            connection.call("RequestName", of: .bus, [.string(name), .uint32(flags)]) { reply in
                if case .failure(let error) = reply, error.name == .accessDenied {
                    Log.warning("The bus does not let this user own \(name). \(policyHint)")
                }
            }
        }
        let name = SensorProxy.busName
        connection.call("RequestName", of: .bus, [.string(name), .uint32(flags | doNotQueue)]) { reply in
            switch reply {
            case .success(let values) where values.first?.asUInt32 == primaryOwner:
                completion(nil)
            case .success where replacing:
                completion(
                    FatalError("\(name) is taken, and its owner refuses to be replaced. Stop it first."))
            case .success:
                let stop = bus == .session ? "Stop it" : "Stop it with 'systemctl stop iio-sensor-proxy'"
                completion(FatalError("\(name) is taken by another daemon. \(stop), or use --replace."))
            case .failure(let error) where error.name == .accessDenied:
                completion(FatalError("The bus does not let this user own \(name). \(policyHint)"))
            case .failure(let error):
                completion(FatalError("Cannot take \(name): \(error)"))
            }
        }
    }
}
