import UprightCommandLine
import UprightLinux
import UprightText

/// What one desktop needs, so that `autorotate` starts at each login and touch and pen follow it.
struct SetupPlan {
    let session: DesktopSession
    /// Nil under X11.
    let compositor: Compositor?
    let command: StartCommand
    let panels: [Display]
    let displays: [Display]
    /// The touch screens and pens that lie on the panels.
    let devices: [TouchDevice]

    init(
        for session: DesktopSession, panels: [Display], among displays: [Display], devices: [TouchDevice],
        command: StartCommand = StartCommand(options: [])
    ) {
        self.session = session
        self.panels = panels
        self.displays = displays
        self.command = command
        self.devices = devices.filter { device in panels.contains { device.lies(on: $0, among: displays) } }
        compositor = session.kind == .x11 ? nil : Compositor(of: session)
    }

    /// Looks at the session's outputs and devices.
    init(for session: DesktopSession, outputs: [String], command: StartCommand) throws(DesktopError) {
        let displays = try session.kind?.open(in: session)?.displays() ?? []
        var choice = PanelChoice(outputs: outputs)
        self.init(
            for: session, panels: try choice.panels(among: displays), among: displays,
            devices: TouchDevice.all(), command: command)
    }

    var desktopName: String {
        compositor.map { $0.name?.rawValue ?? "this compositor" } ?? "X11"
    }

    var configurationFolder: String { session.folder("XDG_CONFIG_HOME", or: ".config") }

    /// What starts `autorotate` at login, or nil if nothing is needed.
    ///
    /// - Throws: A sentence that says what the owner has to do.
    func start() throws(SetupError) -> Addition? {
        guard let compositor else { return x11Start }
        switch compositor.name {
        case .sway: return swayStart
        case .hyprland: return hyprlandStart
        case .labwc: return labwcStart
        case .wayfire: return wayfireStart
        case .river: return riverStart
        case .niri: return niriStart
        case .cage where compositor.arguments.contains { $0.holds("autorotate") }: return nil
        case .cage:
            throw SetupError(
                "cage has no file of start-up programs. Start it as: cage -- sh -c '\(command.line) & exec PROGRAM'"
            )
        case .weston, nil:
            throw SetupError("this compositor is not known. Add '\(command.line)' to its start-up programs.")
        }
    }

    /// What maps the touch screens and pens to the panel, where `autorotate` cannot do that itself.
    ///
    /// - Throws: A sentence that says why they will not follow.
    func mappings() throws(SetupError) -> [Addition] {
        guard let compositor, let panel = panels.first?.name, !devices.isEmpty else { return [] }
        switch compositor.name {
        case .sway, .hyprland: return []
        case .cage: throw SetupError("cage has no way to turn touch or pen with the picture.")
        case .weston, nil:
            throw SetupError(
                "touch and pen turn only if the compositor's settings map them to \(panel.quoted).")
        default: break
        }
        guard StartCommand.isPlain(panel) else {
            throw SetupError("\(panel.quoted) is no name to put in a file.")
        }
        let additions =
            switch compositor.name {
            case .labwc: devices.map { labwcMapping(of: $0, to: panel) }
            case .wayfire: devices.map { wayfireMapping(of: $0, to: panel) }
            case .river: devices.map { riverMapping(of: $0, to: panel) }
            // niri gives touch to its first output.
            default: devices.filter { $0.isPen || displays.count > 1 }.map { niriMapping(of: $0, to: panel) }
            }
        guard panels.count == 1 || !additions.contains(where: \.isMissing) else {
            throw SetupError(
                "only you know which panel each touch screen and pen lies on. Map each to its own.")
        }
        return additions
    }

    /// Has the running compositor take up its new mappings. Returns false if that has to wait for the next login.
    func reloadMappings(asking dialogue: SetupDialogue) throws(CommandError) -> Bool {
        switch compositor?.name {
        case .labwc: return reconfigureLabwc()
        case .wayfire:
            guard dialogue.confirm("For that to work now, the screen must go off and on once. Do that?")
            else { return false }
            try switchPanelOffAndOn()
        case .river: try mapRiverNow()
        // niri watches its file.
        default: break
        }
        return true
    }

    /// Why touch or pen will not follow, as a sentence.
    var touchProblem: String? {
        do {
            guard try mappings().contains(where: \.isMissing) else { return nil }
            return
                "\(desktopName) does not map every touch screen and pen to the panel. Run 'uprightctl setup'."
        } catch {
            return error.description
        }
    }

    /// The same for the session of an `autorotate`, or else for ours. Nil also if that cannot be known.
    static func touchProblem(of autorotate: RunningAutorotate?) -> String? {
        let session = autorotate?.session ?? DesktopSession()
        guard session.selfRotatingName == nil, session.kind == .wlroots || session.kind == .niri else {
            return nil
        }
        let options = try? Arguments(
            autorotate?.arguments.dropFirst() ?? [], options: Command.autorotate.options)
        let plan = try? SetupPlan(
            for: session, outputs: options?.all(.output) ?? [], command: StartCommand(options: []))
        return plan?.touchProblem
    }

    /// An addition that starts `autorotate`, unless the file or one that it includes does so.
    ///
    /// - Parameter comment: What starts a comment in the file's language.
    func startAddition(
        to file: ConfigurationFile, comment: String = "#", _ lines: [String],
        place: @escaping (ConfigurationText, [String]) throws(SetupError) -> Insertion
    ) -> Addition {
        let lines = ["\(comment) \(ConfigurationText.remark)"] + lines
        return Addition(purpose: "start autorotate at each login", file: file, lines: lines) {
            text throws(SetupError) in
            let search = StartSearch(comment: comment, session: session)
            return search.findsStart(in: text, at: file.path) ? nil : try place(text, lines)
        }
    }
}

extension TouchDevice {
    /// What mapping it is for, to follow "To".
    var mappingPurpose: String { "make \(name.quoted) follow the picture" }
}
