import OrientationCore
import UprightDBus
import UprightProtocol

/// One of the two objects of `net.hadess.SensorProxy`. Its members belong to the desks.
final class SensorProxyObject: BusObject {
    let path: String
    let interface: Interface

    private let desks: [ClaimDesk]
    private var properties: [String: (property: SensorProxy.Property, desk: ClaimDesk)] = [:]

    init(_ object: SensorProxy.Object, desks: [ClaimDesk]) {
        path = object.endpoint.path
        interface = object.interface
        self.desks = desks.filter { $0.kind.object == object }
        for desk in self.desks {
            for property in [desk.kind.presence] + desk.kind.readings {
                properties[property.rawValue] = (property, desk)
            }
        }
    }

    func property(_ name: String) -> Value? {
        properties[name].map { $0.desk.value(of: $0.property) }
    }

    func handle(_ call: Call) {
        for desk in desks {
            if call.member == desk.kind.claimMethod {
                desk.claim(call)
            } else if call.member == desk.kind.releaseMethod {
                desk.release(call.sender)
                call.reply()
            }
        }
    }
}
