/// Hands each event to every listener, in the order in which they began to listen. For one thread.
package final class Broadcast<Event> {
    private var listeners: [(Event) -> Void] = []

    package init() {}

    /// The listener is kept for the life of the broadcast.
    package func listen(_ listener: @escaping (Event) -> Void) {
        listeners.append(listener)
    }

    package func send(_ event: Event) {
        for listener in listeners { listener(event) }
    }
}
