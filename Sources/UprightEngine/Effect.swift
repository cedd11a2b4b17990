import UprightDBus
import UprightModel
import UprightProtocol

/// Something for the shell to do. The effects of one event are performed in order, after the engine has returned.
package enum Effect: Sendable {
    case reply(to: Int, Result<[Value], BusError>)
    /// `PropertiesChanged`, to one client or to whoever listens. The properties are of one interface.
    case signal([(Property, Value)], to: String?)
    /// A signal of one of the streams of motion.
    case sample(member: String, of: Endpoint, [Value], to: String)

    /// Replaces the orders of all readers.
    case read([ReadOrder])
    /// Lists the devices again, since udev's events may have been missed.
    case rescan
    /// Asks the bus who a client is.
    case identify(String)
    /// With whether polkit may ask for a password.
    case askPolkit(Question, prompts: Bool)
    case askLid
    /// Asks logind whether a session still exists, and answers with `LogindEvent.ended` if not.
    case checkSession(String)

    case save(StateFile, lines: [[String]])
    case log(LogEntry)
}

/// What the engine keeps through a restart of the daemon, but not of the machine. Each is lines of words.
package enum StateFile: String, CaseIterable, Sendable {
    case locks, chips, hinge
}
