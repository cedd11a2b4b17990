import OrientationCore
import UprightEngine

/// One thing that happens to the machine. Times are seconds. Only a step that names a time takes any.
package enum Step: Sendable {
    case wait(Double)
    /// Starts a movement, which goes on during the steps that follow.
    case move(Stance, seconds: Double)
    /// Starts to shake the whole machine, which also goes on during the steps that follow.
    case shake(seconds: Double)
    /// Sets the light level, the raw nearness or the heading.
    case set(Part, to: Double)

    case fault(Part, Fault)
    case heal(Part)
    case unplug(Part)
    case plug(Part)

    case sleep(Double, wakingIn: Stance)
    /// The daemon gets no processor, while the machine is turned and turned back.
    case stall(Double, visiting: Stance)
    /// The daemon is killed and started again, and its clients claim anew.
    case restart
    /// This user's session comes to the front.
    case switchTo(Person)
    /// The user in front logs out, and in again.
    case logOut
    /// How long polkit takes from now on.
    case polkitTakes(Double)

    case claim(Program, Subject)
    case release(Program, Subject)
    case lock(Program, LockChange)
    case restrict(Program, to: SensorOrientation)
    /// Reads every property, and lists the restrictions.
    case inspect(Program)
    /// It leaves the bus, and connects anew with nothing claimed.
    case quit(Program)
}

/// A user who logs in at the machine.
package enum Person: UserID, CaseIterable, Sendable {
    case owner = 1000
    case guest = 1001
}

/// A client of the daemon.
package enum Program: Int, CaseIterable, Sendable {
    /// The owner's.
    case desktop, app
    case guestDesktop
    /// Root's.
    case tabletSwitch
    /// A system service that may claim, as geoclue.
    case service
    /// A user who is logged in from afar.
    case stranger

    var user: UserID {
        switch self {
        case .desktop, .app: Person.owner.rawValue
        case .guestDesktop: Person.guest.rawValue
        case .tabletSwitch: 0
        case .service: 120
        case .stranger: 1002
        }
    }
}

extension Step: CustomStringConvertible {
    /// As it is written in a test.
    package var description: String {
        switch self {
        case .wait(let seconds): ".wait(\(seconds))"
        case .move(let stance, let seconds): ".move(.\(stance), seconds: \(seconds))"
        case .shake(let seconds): ".shake(seconds: \(seconds))"
        case .set(let part, let level): ".set(.\(part), to: \(level))"
        case .fault(let part, let fault): ".fault(.\(part), .\(fault))"
        case .heal(let part): ".heal(.\(part))"
        case .unplug(let part): ".unplug(.\(part))"
        case .plug(let part): ".plug(.\(part))"
        case .sleep(let seconds, let stance): ".sleep(\(seconds), wakingIn: .\(stance))"
        case .stall(let seconds, let stance): ".stall(\(seconds), visiting: .\(stance))"
        case .restart: ".restart"
        case .switchTo(let person): ".switchTo(.\(person))"
        case .logOut: ".logOut"
        case .polkitTakes(let seconds): ".polkitTakes(\(seconds))"
        case .claim(let program, let subject): ".claim(.\(program), .\(subject))"
        case .release(let program, let subject): ".release(.\(program), .\(subject))"
        case .lock(let program, let change): ".lock(.\(program), \(change.source))"
        case .restrict(let program, let edge):
            ".restrict(.\(program), to: .\(String(reflecting: edge).caseName))"
        case .inspect(let program): ".inspect(.\(program))"
        case .quit(let program): ".quit(.\(program))"
        }
    }
}

extension LockChange {
    package static func lock(in edge: SensorOrientation) -> LockChange {
        .lock(OrientationList(edges: [edge]))
    }

    fileprivate var source: String {
        switch self {
        case .lock(let list):
            list?.edges(on: .landscape).first.map { ".lock(in: .\(String(reflecting: $0).caseName))" }
                ?? ".lock(nil)"
        case .unlock: ".unlock"
        case .toggle: ".toggle(nil)"
        case .rotate(let direction): ".rotate(.\(String(reflecting: direction).caseName))"
        }
    }
}

extension String {
    fileprivate var caseName: Substring { split(separator: ".").last ?? "" }
}
