/// Receives one signal of one object for as long as it is kept.
///
/// Anyone on a bus can send a look-alike, so only signals from the owner of the object's name count.
package final class Subscription {
    /// What the connection holds, so that it does not keep the subscription alive.
    final class Entry {
        let object: Endpoint
        let member: String
        var sender: String?
        var handler: (([Value]) -> Void)?

        init(object: Endpoint, member: String, handler: @escaping ([Value]) -> Void) {
            self.object = object
            self.member = member
            self.handler = handler
        }

        func offer(_ signal: Message) {
            guard let sender, signal.sender == sender, signal.member == member, signal.path == object.path,
                signal.interface == object.interface
            else { return }
            handler?(signal.arguments)
        }
    }

    private weak var connection: Connection?
    private let entry: Entry
    private let rule: String
    private var ownerWatch: NameWatch?

    /// - Parameter filter: Text that the arguments at some positions must equal. It holds no apostrophe.
    package init(
        to member: String, of object: Endpoint, where filter: [Int: String] = [:], on connection: Connection,
        handler: @escaping ([Value]) -> Void
    ) {
        self.connection = connection
        entry = Entry(object: object, member: member) { arguments in
            let passes = filter.allSatisfy { arguments.dropFirst($0.key).first?.asString == $0.value }
            if passes { handler(arguments) }
        }
        rule =
            "type='signal',sender='\(object.name)',path='\(object.path)',"
            + "interface='\(object.interface)',member='\(member)'"
            + filter.map { ",arg\($0.key)='\($0.value)'" }.joined()
        if object.name == Endpoint.bus.name || object.name.hasPrefix(":") {
            entry.sender = object.name
        } else {
            ownerWatch = NameWatch(object.name, on: connection) { [entry] in entry.sender = $0 }
        }
        connection.subscriptions.append(entry)
        connection.call("AddMatch", of: .bus, [.string(rule)])
    }

    deinit {
        entry.handler = nil
        connection?.subscriptions.removeAll { $0 === entry }
        connection?.call("RemoveMatch", of: .bus, [.string(rule)])
    }
}
