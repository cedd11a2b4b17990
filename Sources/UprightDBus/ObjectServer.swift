import UprightCDBus
import UprightText

/// Routes calls to objects, and answers the standard interfaces and every wrong call itself.
package final class ObjectServer {
    /// An object, with what routing a call to it needs.
    private final class Node {
        let object: any BusObject
        let path: String
        let own: Interface
        let interfaces: [Interface]

        init(_ object: any BusObject) {
            self.object = object
            path = object.path
            own = object.interface
            interfaces = [.propertyAccess, .introspectable, .peer, own]
        }
    }

    private unowned let connection: Connection
    private let nodes: [Node]

    private init(connection: Connection, objects: [any BusObject]) {
        self.connection = connection
        nodes = objects.map(Node.init)
    }

    /// Serves the objects for the life of the connection.
    package static func export(_ objects: [any BusObject], on connection: Connection) {
        connection.onCall = ObjectServer(connection: connection, objects: objects).receive
    }

    private func receive(_ message: Message) {
        guard let member = message.member, let sender = message.sender else { return }
        let call = Call(sender: sender, member: member, message: message, connection: connection)
        do {
            try route(call)
        } catch {
            call.fail(error)
        }
    }

    private func route(_ call: Call) throws(BusError) {
        let message = call.message
        let node = nodes.first { message.isAt($0.path) }
        var path: String { node?.path ?? message.path ?? "" }
        guard node != nil || message.interface == Interface.peer.name || !children(of: path).isEmpty else {
            throw BusError(.unknownObject, "There is no object \(path.quoted).")
        }
        for interface in interfaces(of: node) where message.mayBeFor(interface.name) {
            guard let index = interface.methods.firstIndex(where: { $0.name == call.member }) else {
                continue
            }
            let signature = interface.methods[index].inputSignature
            guard message.signature == signature else {
                throw BusError(
                    .invalidArguments, "\(call.member) takes (\(signature)), not (\(message.signature)).")
            }
            if let node, interface.name == node.own.name { return try node.object.handle(call) }
            return try answerStandard(call, at: path, node)
        }
        let place = message.interface.map { "\($0) at \(path.quoted)" } ?? path.quoted
        throw BusError(.unknownMethod, "\(place) has no method \(call.member).")
    }

    private func interfaces(of node: Node?) -> [Interface] {
        node?.interfaces ?? [.introspectable, .peer]
    }

    private func answerStandard(_ call: Call, at path: String, _ node: Node?) throws(BusError) {
        switch call.member {
        case "Ping":
            call.reply()
        case "GetMachineId":
            guard let identifier = dbus_try_get_local_machine_id(nil) else {
                throw BusError(.failed, "This machine has no ID.")
            }
            defer { dbus_free(identifier) }
            call.reply([.string(String(cString: identifier))])
        case "Introspect":
            let below = children(of: path).map { " <node name=\"\($0)\"/>\n" }
            let contents = (interfaces(of: node).map(\.xml) + below).joined()
            call.reply([.string("<node>\n\(contents)</node>\n")])
        case "Set":
            // Refused unread: its value can be as large and deep as the bus allows.
            throw BusError(.propertyReadOnly, "Every property of this object is read-only.")
        default:
            if let node { try readProperties(call, of: node) }
        }
    }

    private func readProperties(_ call: Call, of node: Node) throws(BusError) {
        let arguments = try call.arguments()
        let named = arguments.first?.asString ?? ""
        let property = arguments.last?.asString ?? ""
        let isOwn = named.isEmpty || named == node.own.name
        guard isOwn || node.interfaces.contains(where: { $0.name == named }) else {
            throw BusError(.unknownInterface, "\(node.path) has no interface \(named.quoted).")
        }
        if call.member == "GetAll" {
            if isOwn { node.object.getAllProperties(for: call) } else { call.reply([.dictionary([])]) }
        } else if isOwn, let index = node.own.properties.firstIndex(where: { $0.name == property }) {
            node.object.getProperty(at: index, for: call)
        } else {
            throw BusError(.unknownProperty, "\(node.path) has no property \(property.quoted).")
        }
    }

    private func children(of path: String) -> [String] {
        let prefix = path == "/" ? path : path + "/"
        let below = nodes.map(\.path).filter { $0.hasPrefix(prefix) }
        return Set(below.map { String($0.dropFirst(prefix.count).prefix { $0 != "/" }) }).sorted()
    }
}

extension Connection {
    /// Sends `PropertiesChanged` with the keys in the order given, unless there are none.
    package func emitChanges(
        _ changes: [(key: String, value: Value)], of object: Endpoint, to destination: String? = nil
    ) {
        guard !changes.isEmpty else { return }
        let arguments: [Value] = [.string(object.interface), .dictionary(changes), .strings([])]
        emit("PropertiesChanged", of: object.properties, arguments, to: destination)
    }
}
