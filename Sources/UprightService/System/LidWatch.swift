import UprightDBus
import UprightLinux

/// Follows logind's `LidClosed` for as long as it is kept. Without logind the lid counts as open.
///
/// It asks again and again, because logind 252 does not signal a change of that property.
final class LidWatch {
    typealias Factory = (_ onChange: @escaping (_ isClosed: Bool) -> Void) -> LidWatch

    /// Seconds between questions, and for an answer.
    private static let interval: Double = 1

    /// Nil until the first answer.
    private(set) var isClosed: Bool?

    private var next: EventLoop.Timer?
    private let connection: Connection
    private let simulated: (() -> Bool)?
    private let onChange: (Bool) -> Void

    /// - Parameter simulated: Answers in logind's place.
    init(on connection: Connection, simulated: (() -> Bool)?, onChange: @escaping (Bool) -> Void) {
        (self.connection, self.simulated, self.onChange) = (connection, simulated, onChange)
        connection.loop.schedule(after: 0) { [weak self] in self?.ask() }
    }

    /// Asks now, without waiting for the interval.
    func ask() {
        if let simulated { return note(simulated()) }
        let arguments: [Value] = [.string(Logind.manager.interface), .string("LidClosed")]
        connection.call(
            "Get", of: Logind.manager.properties, arguments, options: CallOptions(timeout: Self.interval)
        ) { [weak self] reply in
            self?.note((try? reply.get().first?.asBool) ?? self?.isClosed ?? false)
        }
    }

    private func note(_ new: Bool) {
        next?.cancel()
        next = connection.loop.schedule(after: Self.interval) { [weak self] in self?.ask() }
        guard new != isClosed else { return }
        isClosed = new
        onChange(new)
    }
}
