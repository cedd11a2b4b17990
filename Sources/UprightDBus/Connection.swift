import UprightLinux

/// A connection to a bus, for one event loop's thread. It closes when it is released.
package final class Connection {
    package typealias Completion = (Result<[Value], BusError>) -> Void

    package let loop: EventLoop
    /// Called once if the bus goes away, after the calls under way have failed.
    package var onDisconnect: () -> Void = {}
    /// Called when the connection has stopped being congested.
    package var onWritable: () -> Void = {}
    package private(set) var isConnected: Bool = true
    /// The name that the bus gave this connection, once it has answered.
    package private(set) var uniqueName: String?

    /// Shared with the program's other connections, if their signals and replies are to stay in order.
    package var sendOrder: SendOrder?

    var onCall: ((Message) -> Void)?
    var subscriptions: [Subscription.Entry] = []

    private let transport: Transport
    private var pending: [UInt32: (timer: EventLoop.Timer, completion: Completion)] = [:]

    /// Starts to join the bus. Calls can be made at once.
    package init(to bus: Bus, on loop: EventLoop) throws(BusError) {
        self.loop = loop
        transport = try Transport(address: bus.resolvedAddress(), loop: loop)
        transport.onMessage = { [weak self] in self?.receive($0) }
        transport.onWritable = { [weak self] in self?.onWritable() }
        transport.onOutOfMemory = { [weak self] in self?.noteDisconnection() }
        call("Hello", of: .bus) { [weak self] in self?.uniqueName = try? $0.get().first?.asString }
    }

    /// Whether the bus has fallen behind. Signals that a later one makes needless should wait.
    package var isCongested: Bool { transport.isCongested }

    /// Calls a method. The completion runs once, and never before this returns.
    package func call(
        _ member: String, of object: Endpoint, _ arguments: [Value] = [],
        options: CallOptions = CallOptions(),
        completion: @escaping Completion = { _ in }
    ) {
        do throws(BusError) {
            guard isConnected else { throw Self.disconnection }
            let serial = transport.send(try Message.call(member, of: object, arguments, options: options))
            let timer = loop.schedule(after: options.timeout) { [weak self] in
                self?.complete(serial, .failure(BusError(.noReply, "\(object.name) did not answer in time.")))
            }
            pending[serial] = (timer, completion)
        } catch {
            loop.schedule(after: 0) { completion(.failure(error)) }
        }
    }

    /// Calls a method and runs the loop until it is answered. For commands, not for use in a handler.
    @discardableResult
    package func callAndWait(
        _ member: String, of object: Endpoint, _ arguments: [Value] = [], options: CallOptions = CallOptions()
    ) throws(BusError) -> [Value] {
        var outcome: Result<[Value], BusError>?
        call(member, of: object, arguments, options: options) { outcome = $0 }
        loop.run { outcome != nil }
        return try (outcome ?? .failure(Self.disconnection)).get()
    }

    /// Handles what has arrived, so that a message on another connection does not overtake it.
    package func catchUp() { transport.catchUp() }

    /// Sends a signal to one peer, or to whoever listens.
    package func emit(
        _ member: String, of object: Endpoint, _ arguments: [Value], to destination: String? = nil
    ) {
        send { () throws(BusError) in try Message.signal(member, of: object, arguments, to: destination) }
    }

    func answer(_ call: Message, _ outcome: Result<[Value], BusError>) {
        if call.expectsReply { send { () throws(BusError) in try call.reply(outcome) } }
    }

    func transmit(_ message: Message) {
        if isConnected { _ = transport.send(message) }
    }

    private static let disconnection: BusError = BusError(.disconnected, "The connection to the bus is lost.")

    private func send(_ make: () throws(BusError) -> Message) {
        do {
            let message = try make()
            if let sendOrder { sendOrder.send(message, on: self) } else { transmit(message) }
        } catch {
            Log.warning("Dropping a message: \(error)")
        }
    }

    private func receive(_ message: Message) {
        switch message.kind {
        case .reply, .error:
            complete(message.replySerial, message.outcome)
        case .call:
            guard let onCall else {
                return answer(message, .failure(BusError(.unknownObject, "This client has no objects.")))
            }
            onCall(message)
        case .signal where message.sender == nil && message.member == "Disconnected":
            noteDisconnection()
        case .signal:
            for entry in subscriptions { entry.offer(message) }
        case nil:
            break
        }
    }

    private func noteDisconnection() {
        guard isConnected else { return }
        isConnected = false
        for serial in pending.keys.sorted() { complete(serial, .failure(Self.disconnection)) }
        onDisconnect()
    }

    private func complete(_ serial: UInt32, _ outcome: Result<[Value], BusError>) {
        guard let call = pending.removeValue(forKey: serial) else { return }
        call.timer.cancel()
        call.completion(outcome)
    }
}
