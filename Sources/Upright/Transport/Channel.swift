import UprightClient
import UprightDBus
import UprightLinux

/// Each request replaces the one before. The serial tells their reports apart.
typealias DeviceRequest = (serial: Int, wanted: ClientRequest)

/// The device's state, once the request with this serial has been answered.
struct DeviceReport: Sendable {
    let serial: Int
    /// Nil if there are no values, so that the last ones stand.
    var rotation: RotationProperties?
    var error: OrientationError?
    var isTabletMode: Bool = false
    var attitude: DeviceAttitude?
}

/// Carries requests from the main actor to a device, and reports back. It closes when it is released.
@MainActor
struct Channel {
    typealias Receiver = @MainActor (DeviceReport) -> Void

    /// Reports kept for a reader that has fallen behind. That is minutes of turning; older ones are dropped.
    nonisolated static let backlogLimit: Int = 256

    let send: @MainActor (DeviceRequest) -> Void
    /// No report arrives after this has ended.
    let registration: Registration
}

extension Channel {
    /// Runs a client on a thread and a connection of its own. Reports arrive in order.
    init(to bus: Bus, receive: @escaping Receiver) {
        // Nil once the channel is closed.
        let backlog = Locked<[DeviceReport]?>([])
        let report: @Sendable (DeviceReport) -> Void = { report in
            let isNew = backlog.withLock { reports in
                reports?.append(report)
                guard reports?.count ?? 0 > Self.backlogLimit else { return true }
                reports?.removeFirst()
                return false
            }
            guard isNew else { return }
            OrientationEvents.post {
                if let next = backlog.withLock({ $0?.removeFirst() }) { receive(next) }
            }
        }
        let inbox = Result { () throws(Errno) in
            let inbox = try Mailbox<DeviceRequest?>()
            try Thread.detach(name: "upright-bus") { BusThread(bus: bus, report: report).run(inbox) }
            return inbox
        }
        send = { request in
            do throws(Errno) {
                try inbox.get().post(request)
            } catch {
                let failure = OrientationError.failed("Cannot start a thread for the bus: \(error)")
                report(DeviceReport(serial: request.serial, error: failure))
            }
        }
        registration = Registration {
            backlog.withLock { $0 = nil }
            try? inbox.get().post(nil)
        }
    }
}
