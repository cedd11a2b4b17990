import OrientationCore
import UprightModel
import UprightProtocol

/// Something that has happened, as the shell tells the engine.
package enum Event: Sendable {
    /// The daemon owns its name. Until then the devices may be another daemon's.
    case started
    /// `Engine.nextDeadline` has come.
    case deadline
    case configured(Configuration)
    case catalog(Catalog)
    case display(Display)
    /// What a reader reported in one step, while it followed the order with this serial.
    case reports([ReaderReport], from: SensorKey, serial: Int?)

    case call(MethodCall)
    case clientLeft(String)
    /// The answer to `Effect.identify`. Either is nil if it cannot be found out.
    case identified(String, user: UserID?, program: String? = nil)
    /// The answer to `Effect.askPolkit`.
    case verdict(Verdict, on: Question)
    /// Whether the bus has fallen behind. Changes then gather into one signal.
    case congestion(Bool)

    case logind(LogindEvent)
    /// The answer to `Effect.askLid`, or nil if logind gave none.
    case lid(isClosed: Bool?)
}

package typealias UserID = UInt32

package enum LogindEvent: Equatable, Sendable {
    /// Nobody owns logind's name, or it has no seat.
    case absent
    /// A logind has answered, perhaps after a restart in which it signalled nothing.
    case appeared
    /// This session is in front. Its name is empty while none is.
    case activated(session: String)
    case user(UserID, ofSession: String)
    case ended(session: String)
    case sleeping
    case resumed
}

/// May this client take this action?
package struct Question: Hashable, Sendable {
    package let client: String
    package let action: PolkitAction
}

package enum Verdict: Equatable, Sendable {
    case allowed
    case refused
    /// Polkit left the bus before it answered, as in an upgrade.
    case dropped(String)
    /// Polkit is absent, or did not answer in time.
    case unavailable(String)
}
