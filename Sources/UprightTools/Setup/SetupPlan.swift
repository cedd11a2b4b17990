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
        case .sway, .hyprland:
            guard panels.count == 1 || isMappedByOwner else { throw Self.severalPanels }
            return []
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
        guard panels.count == 1 || !additions.contains(where: \.isMissing) else { throw Self.severalPanels }
        return additions
    }

    private static let severalPanels: SetupError = SetupError(
        "only you know which panel each touch screen and pen lies on. Map each to its own.")

    /// Whether the files of sway or Hyprland have enough mappings to the panels. One can serve a touch screen
    /// and its pen.
    private var isMappedByOwner: Bool {
        let isSway = compositor?.name == .sway
        let file = isSway ? swayFile : hyprlandFile
        guard let text = try? file.read() else { return false }
        let files = StartupFiles(text, at: file.path, in: isSway ? .sway : hyprlandLanguage, session: session)
        let pens = devices.count(where: \.isPen)
        return files.mappedOutputs.count(where: isPanel) >= max(pens, devices.count - pens)
    }

    func isPanel(_ output: String) -> Bool {
        panels.contains { $0.name.lowercased() == output.lowercased() }
    }

    /// Throws if a mapping that the owner has made is to another output.
    func checkMapping(of device: TouchDevice, to output: String) throws(SetupError) {
        guard !isPanel(output) else { return }
        throw SetupError("it maps \(device.name.quoted) to \(output.quoted). Take that line out first")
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

    /// Throws the same, for a desktop that leaves the mapping to its configuration.
    func checkTouch() throws(DesktopError) {
        if let touchProblem { throw .failed(touchProblem) }
    }

    /// The same for the session of an `autorotate`, or else for ours. Nil also if that cannot be known.
    static func touchProblem(of autorotate: RunningAutorotate?) -> String? {
        let session = autorotate?.session ?? DesktopSession()
        guard session.selfRotatingName == nil, session.kind != nil, session.kind != .x11 else {
            return nil
        }
        let plan = try? SetupPlan(
            for: session, outputs: autorotate?.options?.all(.output) ?? [], command: StartCommand(options: [])
        )
        return plan?.touchProblem
    }

    /// An addition that starts `autorotate`, unless the file or one that it includes does so.
    func startAddition(
        to file: ConfigurationFile, in language: StartupFiles.Language, _ lines: [String],
        place: @escaping (ConfigurationText, [String]) throws(SetupError) -> Insertion
    ) -> Addition {
        let lines = ["\(language.comment) \(ConfigurationText.remark)"] + lines
        func start(in text: ConfigurationText) -> StartOptions? {
            StartupFiles(text, at: file.path, in: language, session: session).start
        }
        return Addition(
            purpose: "start autorotate at each login", file: file, lines: lines,
            presentStart: { (try? file.read()).flatMap(start) },
            locate: { text throws(SetupError) in
                guard start(in: text) == nil else { return nil }
                try StartCommand.checkProgram()
                return try place(text, lines)
            })
    }
}

extension TouchDevice {
    /// What mapping it is for, to follow "To".
    var mappingPurpose: String { "make \(name.quoted) follow the picture" }
}
