/// Carries messages from any thread to an event loop, in order.
package final class Mailbox<Message: Sendable>: Sendable {
    private let wakeUp: EventFD
    private let queue: Locked<[Message]> = Locked([])

    package init() throws(Errno) {
        wakeUp = try EventFD()
    }

    package func post(_ message: Message) {
        let wasEmpty = queue.withLock { queue in
            queue.append(message)
            return queue.count == 1
        }
        if wasEmpty { wakeUp.signal() }
    }

    /// Hands each message to `receive` on the loop's thread. Call this once.
    @discardableResult
    package func deliver(on loop: EventLoop, to receive: @escaping (Message) -> Void) -> EventLoop.Watch {
        // Two arrays take turns, so that passing a message allocates nothing.
        var batch: [Message] = []
        return loop.watch(wakeUp.descriptor.rawValue) { [self] _ in
            wakeUp.reset()
            queue.withLock { swap(&$0, &batch) }
            batch.forEach(receive)
            batch.removeAll(keepingCapacity: true)
        }
    }
}
