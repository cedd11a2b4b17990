import Glibc
import UprightCommandLine
import UprightLinux
import UprightText

extension Option {
    fileprivate static let unattended: Option = Option(
        "yes", letter: "y", help: "Ask nothing, and skip the turn")
    fileprivate static let undoSetup: Option = Option("undo", help: "Remove the lines that setup added")
}

extension Command {
    static let setup: Command = Command(
        name: "setup", summary: "Make this desktop's screen and touch rotate at every login",
        details: """
            Run it inside the desktop, without sudo. It has 'autorotate' start now and at
            each login, maps touch screen and pen, and checks one turn with you. It shows
            each change and asks first. The exit status is 1 if something is left undone.
            """,
        options: [.unattended, .undoSetup, .output, .tabletModeOnly, .session],
        exclusive: [(.undoSetup, .output), (.undoSetup, .tabletModeOnly)], example: "uprightctl setup"
    ) { arguments throws(CommandError) in
        Output.carryOnWithoutReader()
        let session = DesktopSession()
        guard !Process.isRoot || session["SUDO_USER"] ?? "root" == "root" else {
            throw .failed("this changes your own desktop's files. Run it without sudo.")
        }
        guard session["HOME"] != nil else { throw .failed("HOME is not set.") }
        var journal = try Journal(in: session)
        guard arguments.has(.undoSetup) else {
            var setup = try Setup(arguments, session: session, journal: journal)
            return try setup.run() ? 0 : 1
        }
        guard !journal.isEmpty else {
            Output.line("There is nothing to undo.")
            return 0
        }
        defer { Output.line("An autorotate that is running goes on until you log out.") }
        return try journal.undo() ? 0 : 1
    }
}

/// Carries a plan out, and tells the owner of each step.
private struct Setup {
    /// Seconds that `autorotate` has to join the bus.
    private static let startTimeout: Double = 30

    private let arguments: Arguments
    private let session: DesktopSession
    private let daemon: DaemonConnection
    private let dialogue: SetupDialogue
    private let wanted: StartOptions
    private var journal: Journal
    /// False once something is left undone.
    private var isComplete: Bool = true

    init(_ arguments: Arguments, session: DesktopSession, journal: Journal) throws(CommandError) {
        self.arguments = arguments
        self.session = session
        self.journal = journal
        wanted = StartOptions(arguments)
        daemon = try DaemonConnection(arguments)
        dialogue = SetupDialogue(isUnattended: arguments.has(.unattended))
    }

    /// Returns whether all is done.
    mutating func run() throws(CommandError) -> Bool {
        var needsFold = wanted.isOnlyInTabletMode
        if let name = session.selfRotatingName {
            dialogue.say("\(name) turns the screen and touch by itself, so no file needs a change.")
        } else {
            let plan = try makePlan()
            dialogue.say(
                "Setting up \(plan.desktopName), to turn \(plan.panels.map(\.name.printable).joined(separator: " and "))."
            )
            let running = daemon.runningAutorotates().first { $0.session.isSame(as: session) }
            if running == nil || !isUnitEnabled(plan) { arrangeStart(plan) }
            arrangeTouch(plan)
            if let running {
                needsFold = needsFold || running.isOnlyInTabletMode
                try renew(running, for: plan)
            } else {
                try start(plan.command, asking: "Start autorotate now?")
            }
        }
        let check = TurnCheck(daemon: daemon, dialogue: dialogue, session: session, needsFold: needsFold)
        isComplete = try check.run() && isComplete
        dialogue.say(isComplete ? "All is set up." : "Something is left undone. See above.")
        return isComplete
    }

    private func makePlan() throws(CommandError) -> SetupPlan {
        guard session.kind != nil else {
            throw .failed("no desktop found. Run this in a terminal inside the desktop, without sudo.")
        }
        let outputs = arguments.all(.output)
        if let odd = outputs.first(where: { !StartCommand.isPlain($0) }) {
            throw .failed(
                "the output's name \(odd.quoted) has characters that are not safe in a start-up file.")
        }
        let flags = [Option.tabletModeOnly, .session].filter(arguments.has).map(\.flag)
        let command = StartCommand(options: outputs.flatMap { [Option.output.flag, $0] } + flags)
        let plan: SetupPlan
        do {
            plan = try SetupPlan(for: session, outputs: outputs, command: command)
        } catch {
            throw CommandError(error)
        }
        let names = plan.displays.map(\.name)
        if let unknown = outputs.first(where: { !names.contains($0) }) {
            throw .failed(
                "there is no output \(unknown.quoted). Choose from \(names.map(\.quoted).alternatives).")
        }
        return plan
    }

    private func isUnitEnabled(_ plan: SetupPlan) -> Bool {
        let link = "/systemd/user/graphical-session.target.wants/upright-autorotate.service"
        return [plan.configurationFolder, "/etc"].contains { Files.exists($0 + link) }
    }

    // MARK: Files

    private mutating func arrangeStart(_ plan: SetupPlan) {
        do {
            guard let addition = try plan.start() else { return }
            if addition.presentStart()?.fulfil(wanted) == false {
                changeOptions(to: addition)
            } else {
                make(addition)
            }
        } catch {
            giveUp("autorotate will not start at the next login: \(error)")
        }
    }

    /// Only the line that `setup` wrote is changed.
    private mutating func changeOptions(to addition: Addition) {
        let path = addition.file.path.printable
        let lines = Array(addition.lines.dropFirst())
        guard journal.ownsStart(in: addition.file) else {
            giveUp(
                "\(path), or a file that it includes, starts autorotate with other options. "
                    + "Edit that line by hand, so that it has these:")
            return dialogue.show(lines)
        }
        dialogue.say("\(path) starts autorotate with other options. This takes the place of that:")
        dialogue.show(lines)
        guard dialogue.confirm("Change it?") else { return giveUp("\(path) is left as it is.") }
        do {
            try journal.replaceStart(with: addition)
        } catch {
            giveUp("\(path) is left alone, because \(error). Make that change by hand.")
        }
    }

    private mutating func arrangeTouch(_ plan: SetupPlan) {
        do {
            var hasChanged = false
            for addition in try plan.mappings() where make(addition) { hasChanged = true }
            if hasChanged { bringMappingsIntoForce(plan) }
        } catch {
            giveUp("Touch and pen may not follow: \(error)")
        }
    }

    /// Returns whether the file was changed.
    @discardableResult
    private mutating func make(_ addition: Addition) -> Bool {
        let path = addition.file.path.printable
        do {
            guard try addition.insertion() != nil else {
                dialogue.say("\(path) needs no change to \(addition.purpose).")
                return false
            }
            dialogue.say(
                "To \(addition.purpose), this goes into \(path)\(addition.file.exists ? "" : ", a new file"):"
            )
            dialogue.show(addition.lines)
            guard dialogue.confirm("Add it?") else {
                giveUp("\(path) is left as it is.")
                return false
            }
            try journal.add(addition)
            return true
        } catch {
            giveUp("\(path) is left alone, because \(error). To \(addition.purpose), add this by hand:")
            dialogue.show(addition.lines)
            return false
        }
    }

    private mutating func bringMappingsIntoForce(_ plan: SetupPlan) {
        do {
            if try !plan.reloadMappings(asking: dialogue) {
                dialogue.say("Touch and pen will follow after the next login.")
            }
        } catch {
            giveUp("Touch and pen may not follow: \(error)")
        }
    }

    private mutating func giveUp(_ message: String) {
        isComplete = false
        dialogue.say(message)
    }

    // MARK: Starting it now

    /// Restarts an `autorotate` that lacks the options, unless the owner or systemd has started it.
    private mutating func renew(_ running: RunningAutorotate, for plan: SetupPlan) throws(CommandError) {
        guard running.options.map({ StartOptions($0).fulfil(wanted) }) == false else {
            return dialogue.say("autorotate is running already.")
        }
        let lack = "The autorotate that is running has other options."
        guard !isUnitEnabled(plan) else {
            return giveUp(lack + " Change them with 'systemctl --user edit upright-autorotate.service'.")
        }
        guard let file = try? plan.start()?.file, journal.ownsStart(in: file), !running.hasHook,
            let id = running.process.processID.flatMap({ Int32(exactly: $0) }), id > 1,
            dialogue.confirm(lack + " Restart it now?")
        else { return giveUp(lack + " It keeps them until you restart it or log out.") }
        // The answer may have taken long, and a process id is reused.
        if daemon.runningAutorotates().contains(running) { kill(id, SIGTERM) }
        let deadline = Uptime.awake + Self.startTimeout
        while daemon.runningAutorotates().contains(running) {
            guard Uptime.awake < deadline else { return giveUp("autorotate did not stop. Log out and in.") }
            try daemon.run(for: 0.1)
        }
        try start(plan.command, asking: nil)
    }

    /// It gets a process group and streams of its own, so that it outlives this command and its terminal.
    private mutating func start(_ command: StartCommand, asking question: String?) throws(CommandError) {
        guard question.map(dialogue.confirm) ?? true else { return giveUp("autorotate is not running.") }
        let log = session["XDG_RUNTIME_DIR"].map { $0 + "/upright-autorotate.log" } ?? "/dev/null"
        let child: ChildProcess
        do {
            child = try ChildProcess(
                ["/bin/sh", "-c", #"cd /; exec "$@" </dev/null >"$0" 2>&1"#, log, StartCommand.program]
                    + command.words.dropFirst(), leadsGroup: true)
        } catch {
            return giveUp("Cannot start autorotate: \(error).")
        }
        let deadline = Uptime.awake + Self.startTimeout
        var hasJoined = false
        // It joins the bus first, so what ends it at its start does so a moment later.
        while Uptime.awake < deadline {
            try daemon.run(for: hasJoined ? 0.5 : 0.1)
            guard child.statusIfEnded() == nil else { break }
            if hasJoined { return dialogue.say("Started autorotate. Its log is \(log.printable).") }
            hasJoined = daemon.runningAutorotates().contains { $0.process.processID == UInt32(child.id) }
        }
        giveUp("autorotate did not start. It said: \(((try? Files.attribute(log)) ?? "").printable)")
    }
}

extension DesktopSession {
    fileprivate func isSame(as other: DesktopSession) -> Bool {
        waylandSocket == other.waylandSocket && (waylandSocket != nil || self["DISPLAY"] == other["DISPLAY"])
    }
}
