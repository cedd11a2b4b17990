/// One interface of one object of one peer.
package struct Endpoint: Hashable, Sendable {
    package var name: String
    package var path: String
    package var interface: String

    package init(name: String, path: String, interface: String) {
        self.name = name
        self.path = path
        self.interface = interface
    }

    /// The bus itself.
    package static let bus: Endpoint = Endpoint(
        name: "org.freedesktop.DBus", path: "/org/freedesktop/DBus", interface: "org.freedesktop.DBus")

    /// The same object's `org.freedesktop.DBus.Properties`.
    package var properties: Endpoint {
        Endpoint(name: name, path: path, interface: "org.freedesktop.DBus.Properties")
    }
}

/// How a method is called.
package struct CallOptions: Sendable {
    /// Seconds to wait for the reply.
    package var timeout: Double
    /// Whether the bus may start the service.
    package var startsService: Bool
    /// Whether the service may have polkit ask for a password.
    package var allowsInteraction: Bool

    package init(timeout: Double = 25, startsService: Bool = false, allowsInteraction: Bool = false) {
        self.timeout = timeout
        self.startsService = startsService
        self.allowsInteraction = allowsInteraction
    }
}
