import UprightDBus
import UprightLinux

/// Takes a client's reports, or the reason that it has none.
typealias Receiver<Report> = @MainActor (Result<Report, OrientationError>) -> Void

/// The main actor's end of a conversation with a device. Letting go of it ends the conversation.
@MainActor
struct Link<Request: Sendable> {
    let send: @MainActor (Request) -> Void
    private let lease: Lease

    init(send: @escaping @MainActor (Request) -> Void, close: @escaping @MainActor () -> Void) {
        self.send = send
        lease = Lease(onEnd: close)
    }

    /// Runs a client on a thread and a connection of its own. Reports arrive in order.
    init<Report: Sendable>(
        to bus: Bus, receive: @escaping Receiver<Report>,
        client makeClient: @escaping BusWorker<Request, Report>.ClientFactory
    ) {
        let (reports, outbox) = AsyncStream.makeStream(
            of: Result<Report, OrientationError>.self, bufferingPolicy: .bufferingNewest(backlogLimit))
        let delivery = Task {
            for await report in reports where !Task.isCancelled { receive(report) }
        }
        do throws(Errno) {
            let inbox = try Mailbox<BusWorker<Request, Report>.Command>()
            try Thread.detach(name: "upright-bus") {
                BusWorker(bus: bus, makeClient: makeClient) { outbox.yield($0) }.run(inbox)
            }
            self.init(send: { inbox.post(.request($0)) }) {
                delivery.cancel()
                inbox.post(.stop)
            }
        } catch {
            let failure = OrientationError.failed("Cannot start a thread for the bus: \(error)")
            outbox.yield(.failure(failure))
            self.init(send: { _ in outbox.yield(.failure(failure)) }, close: { delivery.cancel() })
        }
    }

    /// Ends the conversation now. No report arrives after this.
    func close() {
        lease.end()
    }
}

/// Changes kept for a reader that has fallen behind. That is minutes of turning; older ones are dropped.
let backlogLimit: Int = 256
