import OrientationCore
import UprightClient
import UprightCommandLine
import UprightDBus
import UprightProtocol
import UprightText

extension Command {
    static let lock: Command = Command(
        name: "lock", summary: "Hold the screen as it is, or turn it and hold it",
        details: """
            ORIENTATION is the edge that is to be up: normal, left-up, bottom-up or
            right-up. Or portrait, portrait-upside-down, landscape-left or landscape-right.
            The lock lasts until 'uprightctl unlock' or the end of the login session.
            """,
        options: [.toggle, .session],
        operands: .custom("[ORIENTATION]", choices: OrientationList.singleWords),
        example: "uprightctl lock left-up"
    ) { arguments throws(CommandError) in
        let word = try arguments.optionalOperand.map(OrientationList.singleWord(typed:))
        let daemon = try DaemonConnection(arguments)
        daemon.startDaemon()
        let isLocked = try daemon.lock(to: word, toggling: arguments.has(.toggle))
        if isLocked {
            try daemon.describeLock(byEdge: word.flatMap(SensorOrientation.init) != nil)
        } else {
            try daemon.describeUnlock()
        }
        return 0
    }

    static let unlock: Command = Command(
        name: "unlock", summary: "Let the screen rotate again", options: [.session],
        example: "uprightctl unlock"
    ) { arguments throws(CommandError) in
        let daemon = try DaemonConnection(arguments)
        try daemon.request(.unlock)
        try daemon.describeUnlock()
        return 0
    }

    static let rotate: Command = Command(
        name: "rotate", summary: "Turn the picture a quarter, and hold it",
        details: """
            cw is clockwise: from normal it gives right-up, and ccw gives left-up.
            It skips orientations that are forbidden. 'uprightctl unlock' ends the hold.
            """,
        options: [.session], operands: .custom("cw|ccw", choices: ["cw", "ccw"]),
        example: "uprightctl rotate cw"
    ) { arguments throws(CommandError) in
        let direction = try direction(typed: arguments.optionalOperand)
        let daemon = try DaemonConnection(arguments)
        daemon.startDaemon()
        try daemon.request(.rotate, [.string(direction.rawValue)])
        try daemon.describeLock(byEdge: true)
        return 0
    }

    private static func direction(typed word: String?) throws(CommandError) -> RotationDirection {
        guard let word else { throw .usage(UsageError("cw or ccw is missing, as in: uprightctl rotate cw")) }
        switch word.lowercased() {
        case "cw": return .clockwise
        case "ccw": return .anticlockwise
        case let other where OrientationList.singleWords.contains(other):
            throw .usage(UsageError("\(other) is not a direction. Did you mean 'uprightctl lock \(other)'?"))
        default:
            let synonyms: KeyValuePairs = [
                "clockwise": "cw", "right": "cw", "anticlockwise": "ccw", "counterclockwise": "ccw",
                "left": "ccw", "acw": "ccw",
            ]
            throw .usage(UsageError(wrong: "direction", word, choices: ["cw", "ccw"], synonyms: synonyms))
        }
    }
}

extension Option {
    fileprivate static let toggle: Option = Option("toggle", help: "Unlock instead, if the screen is locked")
}

extension Arguments {
    /// The operand of a command that takes one at most.
    fileprivate var optionalOperand: String? {
        get throws(CommandError) {
            let words = operands + trailing
            guard words.count < 2 else { throw .usage(UsageError("unexpected \(words[1].quoted).")) }
            return words.first
        }
    }
}

extension DaemonConnection {
    /// Returns whether the screen is locked now.
    ///
    /// - Parameter word: Names one orientation. Nil holds the screen as it is.
    fileprivate func lock(to word: String?, toggling: Bool) throws(CommandError) -> Bool {
        if toggling { return try request(.toggleLock, [.string(word ?? "")]).first?.asBool == true }
        try request(word == nil ? .lock : .lockTo, word.map { [.string($0)] } ?? [])
        return true
    }

    /// - Parameter byEdge: Whether to name the edge that is up, besides the picture's shape.
    fileprivate func describeLock(byEdge: Bool) throws(CommandError) {
        let rotation = try rotation()
        let status = try status()
        func name(_ orientation: InterfaceOrientation) -> String {
            byEdge ? orientation.text(on: status.panel) : orientation.rawValue
        }
        let locked = status.lockedOrientation ?? rotation.interface
        Output.line("Locked in \(name(locked)).")
        if locked != rotation.interface {
            let cause = try heldRestrictions().isEmpty ? "The configuration" : "A restriction"
            Output.note("\(cause) keeps the screen in \(name(rotation.interface)) for now.")
        }
        // An autorotate that waits for tablet mode claims no accelerometer, and still obeys a lock.
        guard !rotation.isFollowed, status.screen == nil,
            !runningAutorotates().contains(where: { $0.isOnlyInTabletMode && $0.hasHook })
        else { return }
        Output.note(
            "Nothing will turn the screen: no desktop follows Upright now. Run 'uprightctl doctor' to see why."
        )
    }

    fileprivate func describeUnlock() throws(CommandError) {
        let text = try rotation().limit.map { "Unlocked, but \($0) is allowed." } ?? "Unlocked."
        Output.line(Output.fitted(text, margin: 0))
    }

    @discardableResult
    fileprivate func request(_ method: Rotation.Method, _ arguments: [Value] = []) throws(CommandError)
        -> [Value]
    {
        try call(method.rawValue, of: Rotation.endpoint, arguments, needing: .controlRotation)
    }
}
