/// Follows who owns a name for as long as it is kept.
package final class NameWatch {
    private var subscription: Subscription?
    private var owner: String??
    private let onChange: (String?) -> Void

    /// - Parameter onChange: Gets the owner's unique name, or nil for none: once soon, then at each change.
    package init(_ name: String, on connection: Connection, onChange: @escaping (String?) -> Void) {
        self.onChange = onChange
        subscription = Subscription(to: "NameOwnerChanged", of: .bus, where: [0: name], on: connection) {
            [weak self] arguments in
            self?.note(arguments.last?.asString.flatMap { $0.isEmpty ? nil : $0 })
        }
        // The bus always answers in the end, and a timeout would pass for "no owner" for good.
        connection.call("GetNameOwner", of: .bus, [.string(name)], options: CallOptions(timeout: .infinity)) {
            [weak self] reply in
            self?.note(try? reply.get().first?.asString)
        }
    }

    private func note(_ newOwner: String?) {
        guard owner != .some(newOwner) else { return }
        owner = .some(newOwner)
        onChange(newOwner)
    }
}
