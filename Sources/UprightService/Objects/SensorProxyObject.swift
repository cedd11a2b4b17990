import OrientationCore
import UprightDBus
import UprightProtocol

/// One of the two objects of `net.hadess.SensorProxy`. Its members belong to the publishers.
final class SensorProxyObject: BusObject {
    let path: String
    let interface: Interface

    private let publishers: [SensorPublisher]
    private var properties: [String: (property: SensorProxy.Property, publisher: SensorPublisher)] = [:]

    init(_ object: SensorProxy.Object, publishers: [SensorPublisher]) {
        path = object.endpoint.path
        interface = object.interface
        self.publishers = publishers.filter { $0.kind.object == object }
        for publisher in self.publishers {
            for property in publisher.kind.properties {
                properties[property.rawValue] = (property, publisher)
            }
        }
    }

    func property(_ name: String) -> Value? {
        properties[name].map { $0.publisher.value(of: $0.property) }
    }

    func handle(_ call: Call) {
        for publisher in publishers {
            if call.member == publisher.kind.claimMethod { publisher.handler.claim(call) }
            if call.member == publisher.kind.releaseMethod { publisher.handler.release(call) }
        }
    }
}
