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
        if arguments.has(.toggle), try daemon.rotation().isLocked {
            try daemon.unlock()
        } else {
            try daemon.lock(to: word)
        }
        return 0
    }

    static let unlock: Command = Command(
        name: "unlock", summary: "Let the screen rotate again", options: [.session],
        example: "uprightctl unlock"
    ) { arguments throws(CommandError) in
        try DaemonConnection(arguments).unlock()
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
        let step = try quarterTurns(typed: arguments.optionalOperand)
        let daemon = try DaemonConnection(arguments)
        let status = try daemon.status()
        let rotation = try daemon.rotation()
        let shown = rotation.screen(on: status.panel)
        let isRestricted = try !daemon.heldRestrictions().isEmpty
        func isReachable(_ edge: SensorOrientation) -> Bool {
            if isRestricted || status.settings["Rotation.AllowOverridingDefaults"] == "no" {
                return rotation.supported.allows(InterfaceOrientation(edge, panel: status.panel))
            }
            // LockTo overrides this setting, which only an owner who names bottom-up means to do.
            return edge != .bottomUp || status.settings["Rotation.AllowUpsideDown"] != "no"
        }
        let others = (1...3).map { SensorOrientation(quarterTurns: shown.quarterTurns + $0 * step) }
        guard let edge = others.first(where: isReachable) else {
            throw .failed(
                "\(isRestricted ? "a restriction" : "the configuration") keeps the screen in \(shown.rawValue)."
            )
        }
        try daemon.lock(to: edge.rawValue)
        return 0
    }

    /// The turn of the device that goes with a turn of the picture, which is the opposite way.
    private static func quarterTurns(typed word: String?) throws(CommandError) -> Int {
        guard let word else { throw .usage(UsageError("cw or ccw is missing, as in: uprightctl rotate cw")) }
        switch word.lowercased() {
        case "cw": return -1
        case "ccw": return 1
        case let other where OrientationList.singleWords.contains(other):
            throw .usage(UsageError("\(other) is no direction. Did you mean 'uprightctl lock \(other)'?"))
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
    /// - Parameter word: Names one orientation. Nil holds the screen as it is.
    fileprivate func lock(to word: String?) throws(CommandError) {
        try request(word == nil ? .lock : .lockTo, word.map { [.string($0)] } ?? [])
        let (shown, status) = (try rotation().interface, try status())
        func name(_ orientation: InterfaceOrientation) -> String {
            word.flatMap(SensorOrientation.init) == nil
                ? orientation.rawValue : orientation.text(on: status.panel)
        }
        let locked = status.lockedOrientation ?? shown
        Output.line("Locked in \(name(locked)).")
        guard locked != shown else { return }
        let cause = try heldRestrictions().isEmpty ? "The configuration" : "A restriction"
        Output.note("\(cause) keeps the screen in \(name(shown)) for now.")
    }

    fileprivate func unlock() throws(CommandError) {
        try request(.unlock)
        let text = try rotation().limit.map { "Unlocked, but still allowed \($0)." } ?? "Unlocked."
        Output.line(Output.fitted(text, margin: 0))
    }

    private func request(_ method: Rotation.Method, _ arguments: [Value] = []) throws(CommandError) {
        try call(method.rawValue, of: Rotation.endpoint, arguments, needing: .controlRotation)
    }
}
