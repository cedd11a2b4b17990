import OrientationCore
import UprightClient
import UprightCommandLine
import UprightDBus
import UprightHardware
import UprightLinux
import UprightProtocol
import UprightSettings
import UprightTabletSwitch
import UprightText

/// All of `doctor`'s I/O. It changes nothing, beyond claiming the sensors for some seconds.
extension Evidence {
    /// Seconds to wait for a reading to change: time to read the request, and to pick the device up.
    private static let watchLimit: Double = 6
    /// The starts of the ACPI ids of the accelerometers that tablets commonly have.
    private static let firmwareNames: [String] = [
        "BMA2", "BMI0160", "BOSC0200", "BSBA0150", "INVN6500", "KIOX", "KXCJ9", "MXC400", "MXC6", "NSA2513",
        "SMO8500", "SMO8A90",
    ]

    init(gatheredFor arguments: Arguments) throws(CommandError) {
        if let directory = arguments[.hwdb], !Files.exists(directory + "/.") {
            throw .failed("\(directory.printable) is not a directory.")
        }
        isSessionBus = arguments.has(.session)
        isRemoteLogin = Process.environment("SSH_CONNECTION") != nil
        firmwareSensors = Files.names(in: "/sys/bus/acpi/devices").filter { name in
            // Firmware lists every chip that the board could have. Status 0 marks those left out.
            Self.firmwareNames.contains(where: name.hasPrefix)
                && (try? Files.attribute("/sys/bus/acpi/devices/\(name)/status")) != "0"
        }
        hasSensorCore = Files.names(in: "/sys/class/misc").contains {
            $0.hasPrefix("fastrpc-adsp") || $0.hasPrefix("fastrpc-sdsp")
        }
        tabletSwitch = Self.readTabletSwitch()
        firmwareSwitch = FirmwareSwitch.name()
        var client: DaemonConnection?
        do {
            client = try DaemonConnection(arguments)
        } catch {
            daemon = .noBus(error.description)
        }
        if let client {
            question(client)
            isAtScreen = Process.isRoot || client.isUserAtScreen
        }
        autorotates = client?.runningAutorotates() ?? []
        let session = DesktopSession.inUse(claimants: claimants, connection: client?.connection)
        desktops = session.names
        let compositor = Compositor(of: DesktopSession()).name
        desktop = autorotates.isEmpty ? DesktopFamily(session, compositor: compositor) : .driven
        inputs = InputDevices(seenBy: desktop)
        touchProblem = SetupPlan.touchProblem(of: autorotates.first)
        let settings = try readConfiguration(at: arguments[.config])
        if status == nil { sensors = SensorSurvey.reports(settings: settings) }
        if accelerometers.count > 1 || sensors.contains(where: { $0.kind == .hinge }) {
            isSwitchEnabled = !isSessionBus && HingeSetup.isSwitchEnabled
        }
        hwdb = LocalEntries(in: arguments[.hwdb] ?? HwdbFile.localDirectory, for: sensors)
    }

    /// Only what `laptopCause` and its finding go by. It claims no sensor, and takes no time.
    init(ofTabletModeIn session: DesktopSession, through client: DaemonConnection) throws(CommandError) {
        let status = try client.status()
        daemon = .running(status)
        claimants = status.claims[.accelerometer, default: []].map(client.process)
        sensors = try client.sensors()
        state = try client.acquire(ClientRequest()).state
        tabletSwitch = Self.readTabletSwitch()
        firmwareSwitch = FirmwareSwitch.name()
        desktop = DesktopFamily(session)
        inputs = InputDevices(seenBy: desktop)
    }

    /// Asks the owner about a pose that hints at a wrong matrix.
    mutating func confirmPose() {
        guard let pose, pose != .upright else { return }
        Output.line("Go by the case, and not by the picture.")
        Output.line(
            Output.fitted(
                "The sensor says that the machine is \(pose). Is that so? [y/n]",
                margin: 0))
        let answers = ["y": true, "yes": true, "n": false, "no": false]
        isPoseConfirmed = readLine().flatMap { answers[$0.trimmed.lowercased()] }
        Output.line()
    }

    private mutating func question(_ client: DaemonConnection) {
        guard let provider = client.provider() else { return }
        let owner = client.process(of: SensorProxy.busName)
        guard provider == .upright else {
            daemon = .other(owner)
            return
        }
        do {
            let status = try client.status()
            daemon = .running(status)
            claimants = status.claims[.accelerometer, default: []].map(client.process)
            lockUserName = status.lockUser.flatMap { Process.userName(of: $0) }
            restrictions = try client.heldRestrictions()
            permission = try Self.claim(from: client)
            sensors = try client.sensors()
            try watchAccelerometer(through: client)
            if permission == .granted {
                ambient = try AmbientWatch(through: client, unused: proximityWithoutThreshold)
                sensors = try client.sensors()
            }
            state = try client.acquire(ClientRequest()).state
            if permission == .granted, state.hinge.isAvailable {
                claimedHinge = try client.acquire(ClientRequest(claims: [.hinge])).state.hinge
                sensors = try client.sensors()
            }
        } catch {
            daemon = client.provider() == nil ? .absent : .unresponsive(owner)
        }
    }

    /// Asks as a desktop does, with no chance to type a password.
    private static func claim(from client: DaemonConnection) throws(CommandError) -> Permission {
        try client.call(Diagnostics.Method.declareViewer.rawValue, of: Diagnostics.endpoint)
        do {
            try client.connection.callAndWait(
                SensorKind.accelerometer.claimMethod, of: SensorProxy.Object.main.endpoint)
            return .granted
        } catch {
            guard error.name == .accessDenied else { throw client.explain(error) }
            return client.owner(of: "org.freedesktop.PolicyKit1") == nil ? .polkitMissing : .refused
        }
    }

    /// Whether gravity is under 400 counts, which makes a count 2.5 mg or more.
    private static func isCoarse(_ sensor: SensorReport) -> Bool {
        let scales = ["in_accel_x_scale", "in_accel_scale", "scale"].compactMap {
            (try? Files.attribute(sensor.sysPath + "/" + $0)).flatMap { Double($0) }
        }
        return sensor.activity.gravity.map { $0 / abs(scales.first ?? 1) < 400 } ?? false
    }

    private mutating func watchAccelerometer(through client: DaemonConnection) throws(CommandError) {
        guard let before = accelerometer?.activity, before.isRunning else { return }
        // The first sample of a claim counts as a change, so the clock starts when there is one.
        var firstSample = before.unchangedFor == nil ? nil : Uptime.now
        let start = Uptime.now
        var seen = Watch(seconds: 0, sawChange: false)
        // A frozen axis takes five seconds of readings to show, and without a claimant there are none yet.
        while !seen.sawChange || claimants.isEmpty, seen.seconds < Self.watchLimit {
            try client.run(for: 0.2)
            let asked = Uptime.now
            sensors = try client.sensors()
            guard let activity = accelerometer?.activity else { return }
            seen.seconds = asked - start
            seen.failedReads = activity.failedReads - min(activity.failedReads, before.failedReads)
            if !seen.sawChange, let still = activity.unchangedFor {
                seen.sawChange = firstSample.map { still + 1 <= asked - $0 } ?? false
                firstSample = firstSample ?? Uptime.now
            }
            if !seen.sawChange, seen.seconds > 1.5, !seen.askedForMotion, StandardStream.error.isTerminal {
                seen.askedForMotion = true
                Output.note("The readings are not changing. Tilt the device now.")
            }
        }
        seen.isCoarse = accelerometer.map(Self.isCoarse) ?? false
        watch = seen
    }

    private mutating func readConfiguration(at chosen: String?) throws(CommandError) -> Settings {
        let loaded = chosen == nil ? status : nil
        let path = chosen ?? loaded?.configurationPath ?? SettingsFile.defaultPath
        configuration = Configuration(path: path, exists: Files.exists(path))
        // The daemon's working directory is not ours.
        if let loaded, !path.hasPrefix("/") {
            configuration = Configuration(path: path, problems: loaded.configurationProblems)
            return Settings()
        }
        do {
            let file = try SettingsFile(path: path)
            configuration.problems = file.problems
            configuration.isStale = loaded.map { $0.configurationProblems != file.problems } ?? false
            let values = file.settings.values
            configuration.values = values
            configuration.unloadedKeys = values.keys.sorted().filter { key in
                loaded?.settings[key].map { $0 != values[key] } ?? false
            }
            return file.settings
        } catch {
            if chosen != nil, error.isMissing { throw .failed(error.description) }
            // The daemon may be allowed to read what this user may not.
            configuration.problems = loaded?.configurationProblems ?? [error.description + "."]
            return Settings()
        }
    }

    /// Desktops take a machine to be a tablet if any such switch is on.
    private static func readTabletSwitch() -> TabletSwitch {
        let states: [TabletSwitch] = TabletModeSwitch.all().map(\.node).map { node in
            (try? InputDevice(node: node).isOn(.tabletMode)).map { $0 ? .on : .off } ?? .unreadable
        }
        return [.on, .unreadable, .off].first(where: states.contains) ?? .absent
    }
}
