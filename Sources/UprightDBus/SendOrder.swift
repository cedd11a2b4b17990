/// Keeps the signals and replies of several connections of one program in the order in which they were made.
///
/// A bus keeps only each connection's own order. So after a signal, a message for another connection waits until
/// the bus has answered a call that followed that signal.
package final class SendOrder {
    /// With more messages than this waiting, the bus has fallen behind.
    private static let congestionLimit: Int = 64

    /// Called when the messages that waited have been sent.
    package var onWritable: () -> Void = {}

    private var waiting: [(message: Message, connection: Connection)] = []
    /// The connection whose last signal the bus may not have passed on yet.
    private weak var lastSignaller: Connection?

    package init() {}

    package var isCongested: Bool { waiting.count > Self.congestionLimit }

    func send(_ message: Message, on connection: Connection) {
        if waiting.isEmpty, lastSignaller == nil || lastSignaller === connection {
            return transmit(message, on: connection)
        }
        waiting.append((message, connection))
        if waiting.count == 1 { sendWaiting() }
    }

    private func sendWaiting() {
        while let (message, connection) = waiting.first {
            if let lastSignaller, lastSignaller !== connection { return awaitBus(on: lastSignaller) }
            waiting.removeFirst()
            transmit(message, on: connection)
        }
    }

    private func transmit(_ message: Message, on connection: Connection) {
        connection.transmit(message)
        if message.kind == .signal { lastSignaller = connection }
    }

    private func awaitBus(on connection: Connection) {
        connection.call("GetId", of: .bus, options: CallOptions(timeout: .infinity)) { [self] _ in
            lastSignaller = nil
            sendWaiting()
            onWritable()
        }
    }
}
