import UprightDBus
import UprightProtocol

/// How the library addresses the daemon.
enum Daemon {
    static let sensors: Endpoint = SensorProxy.Object.main.endpoint

    /// Reached by the sensor service's name. The daemon takes its two names one after the other, and
    /// in between it would pass for iio-sensor-proxy.
    static let rotation: Endpoint = Rotation.endpoint.at(SensorProxy.busName)

    /// A call that timed out could still take effect, and leave a restriction whose cookie nobody has.
    static let untimed: CallOptions = CallOptions(timeout: .infinity)
}

extension PropertyMirror {
    /// The owner, if it has the interface. Some services answer for one that they lack with an empty list.
    var provider: String? { values.isEmpty ? nil : owner }
}

extension Endpoint {
    /// The same object of another peer.
    func at(_ peer: String) -> Endpoint {
        Endpoint(name: peer, path: path, interface: interface)
    }
}
