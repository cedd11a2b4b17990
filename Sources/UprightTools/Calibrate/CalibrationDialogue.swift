import UprightClient
import UprightLinux
import UprightText

/// Talks with the owner during a calibration: it shows each step, waits for it and takes answers.
///
/// Its extensions hold the steps, for the mount matrix and for the hinge. They change nothing on the machine.
final class CalibrationDialogue {
    /// Seconds for one step. After that the owner has left, or a sensor is stuck.
    static let stepTimeout: Double = 180
    /// Seconds between looks at the clock, since a still sensor may send nothing.
    private static let tick: Double = 0.1

    let daemon: DaemonConnection
    /// The signal that ended a wait within `takingTerminal`.
    private(set) var interruption: UnixSignal?

    private var screen: FullScreen?
    private var page: CalibrationPage?

    init(_ daemon: DaemonConnection) {
        self.daemon = daemon
    }

    /// Makes claims. If the daemon stops afterwards, the next wait fails.
    func acquire(_ request: ClientRequest) throws(CommandError) -> SensorClient {
        try daemon.acquire(request) { [daemon] old, new in
            guard old.owner != nil, new.owner != old.owner else { return }
            daemon.fail(.failed("the daemon stopped. Nothing was changed. Try again."))
        }
    }

    /// Runs steps whose pages fill the terminal. A signal makes their wait fail, so that the terminal is restored.
    func takingTerminal<Outcome>(_ steps: () throws(CommandError) -> Outcome) throws(CommandError) -> Outcome
    {
        try daemon.watch(UnixSignal.endings) { [weak self] in
            self?.interruption = $0
            self?.daemon.fail(.failed("stopped by a signal."))
        }
        if Terminal.canDraw { screen = try FullScreen(on: daemon) }
        screen?.open()
        defer { screen?.close() }
        return try steps()
    }

    // MARK: Showing

    func show(_ new: CalibrationPage) {
        defer { page = new }
        guard let screen else { return new.lines(after: page).forEach(Output.line) }
        screen.show(new.lines)
    }

    /// Shows a step with a bell, for poses in which the screen is hard to see.
    func announce(_ title: String, _ instruction: String) {
        Output.line((Terminal.canDraw ? "\u{7}\n" : "\n") + title.styled(.bold))
        Output.line(Output.fitted(instruction, margin: 0))
    }

    // MARK: Waiting

    /// Handles events until a step is done, and fails with the message if it takes too long.
    ///
    /// - Parameter onKey: Takes what is typed meanwhile. What a pipe holds is the answer to a question, and stays.
    func wait(
        atMost seconds: Double = stepTimeout, orElse message: @autoclosure () -> String,
        onKey: ((Unicode.Scalar?) -> Void)? = nil, until isDone: () throws(CommandError) -> Bool
    ) throws(CommandError) {
        let keys = Terminal.hasKeyboard ? onKey.map(daemon.loop.watchKeys) : nil
        defer { keys?.cancel() }
        let deadline = Uptime.awake + seconds
        while try !isDone() {
            guard Uptime.awake < deadline else { throw .failed(message()) }
            try daemon.run(for: Self.tick)
        }
    }

    /// The next line of standard input. Folding presses keys, and those are no answer.
    func ask(_ question: String) throws(CommandError) -> String {
        Terminal.discardKeys()
        Output.line(Output.fitted(question, margin: 0))
        return try read(until: ["\n"]).text.trimmed
    }

    /// Shows a page, which may change, until y or n is pressed. Returns nil if standard input ends first.
    func askYesOrNo(on page: () -> CalibrationPage) throws(CommandError) -> Bool? {
        try read(until: ["y", "Y", "n", "N"]) { show(page()) }.lastKey.map { $0 == "y" || $0 == "Y" }
    }

    /// Reads standard input up to one of some keys. There is no last key if the input ends first.
    private func read(until lastKeys: Set<Unicode.Scalar>, redraw: () -> Void = {}) throws(CommandError) -> (
        text: String, lastKey: Unicode.Scalar?
    ) {
        var text = ""
        var lastKey: Unicode.Scalar?
        var isOver = false
        let keys = daemon.loop.watchKeys { key in
            if let key, !lastKeys.contains(key) { return text.unicodeScalars.append(key) }
            lastKey = lastKey ?? key
            isOver = true
        }
        defer { keys.cancel() }
        try daemon.run {
            redraw()
            return isOver
        }
        return (text, lastKey)
    }
}
