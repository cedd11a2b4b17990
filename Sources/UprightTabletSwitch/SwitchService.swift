import UprightClient
import UprightCommandLine
import UprightDBus
import UprightHardware
import UprightLinux
import UprightProtocol
import UprightText

/// Makes the virtual switch follow the daemon's `TabletMode`, and keeps it off in any doubt.
///
///                    a checked hinge is available                folded, and the daemon answers
///     absent ───────────────────────────────────────────────► off ◄────────────────────────────► on
///        ▲                                                     │
///        └─── a firmware switch or an unchecked hinge, for 5 s ┘
package final class SwitchService {
    /// Seconds between questions to the daemon while the switch is on.
    private static let heartbeatInterval: Double = 0.5
    /// Seconds for the daemon to answer one.
    private static let heartbeatTimeout: Double = 1.2
    /// Seconds from one answer to the next, after which this process counts as hung.
    private static let watchdogTimeout: Double = 2
    /// Seconds for a busy compositor to read that the switch went off, before its device goes.
    private static let removalDelay: Double = 5

    private static let off: Option = Option("off", help: "Turn the switch off, and exit")

    package static let command: Command = Command(
        name: "upright-tablet-switch", summary: "Give desktops a tablet-mode switch that follows the hinge",
        details: """
            It follows only a hinge that "uprightctl calibrate --hinge" has checked, and
            that command offers to enable it. Only its systemd unit can run it, because
            that gives the keyboard back if it is killed.
            """,
        options: [off], example: "sudo uprightctl calibrate --hinge"
    ) { arguments throws(CommandError) in
        let device: VirtualSwitch
        do throws(Errno) {
            device = try VirtualSwitch()
        } catch {
            throw .failed(
                "standard input is not /dev/uinput: \(error). Use 'systemctl start upright-tablet-switch'.")
        }
        if !arguments.has(off) { try SwitchService(device).run() }
        return 0
    }

    private let loop: EventLoop = EventLoop()
    private let connection: Connection
    private var device: VirtualSwitch
    private var daemon: DaemonState = DaemonState()
    private var firmwareSwitch: String?
    /// Whether the daemon answered the last heartbeat in time.
    private var isDaemonAlive: Bool = true
    private var isBeating: Bool = false
    private var hasAskedForCheck: Bool = false
    private var removal: EventLoop.Timer?
    private var outcome: Result<Void, CommandError>?

    private init(_ device: VirtualSwitch) throws(CommandError) {
        self.device = device
        do {
            connection = try Connection(to: .system, on: loop)
        } catch {
            throw .failed("cannot reach the system bus: \(error.description.printable).")
        }
    }

    private func run() throws(CommandError) {
        let client = SensorClient(on: connection, ClientRequest()) { [unowned self] old, new in
            switch new.fault {
            case old.fault: break
            case .refused: Log.warning("Cannot claim the hinge: polkit does not allow it.")
            case .failed(_, let error): Log.warning("Cannot claim the hinge: \(error)")
            default: break
            }
            daemon = new
            update()
        }
        func lookForFirmwareSwitch() {
            let found = FirmwareSwitch.name()
            if let found, found != firmwareSwitch {
                Log.info("Standing aside for \(found.quoted). If that is dead, see 'uprightctl doctor'.")
            }
            firmwareSwitch = found
            client.request = ClientRequest(claims: found == nil ? [.hinge] : [])
            update()
        }
        let monitor: UdevMonitor
        do {
            monitor = try UdevMonitor(subsystems: ["input"], on: loop) { _ in lookForFirmwareSwitch() }
            try loop.watch(signals: [.terminate, .interrupt]) { [unowned self] _ in outcome = .success(()) }
        } catch {
            throw .failed("cannot watch for devices and signals: \(error).")
        }
        connection.onDisconnect = { [unowned self] in outcome = .failure(.failed("the bus has gone.")) }
        lookForFirmwareSwitch()
        withExtendedLifetime(monitor) { _ = loop.run { outcome != nil } }
        if device.state == .on { change(to: .off) }
        try outcome?.get()
    }

    /// Whether the daemon has a hinge that the switch may follow.
    private var hasCheckedHinge: Bool {
        daemon.hinge.isAvailable && daemon.hinge.isChecked
    }

    private var hasUncheckedHinge: Bool {
        daemon.hinge.isAvailable && !daemon.hinge.isChecked
    }

    /// Whether there must be no switch. One whose hinge is only missing stays, and is off.
    private var isUnwanted: Bool {
        firmwareSwitch != nil || hasUncheckedHinge
    }

    private var isFolded: Bool {
        firmwareSwitch == nil && hasCheckedHinge && daemon.fault == nil && daemon.held.contains(.hinge)
            && daemon.hinge.isTabletMode
    }

    private func update() {
        if hasUncheckedHinge, !hasAskedForCheck {
            Log.warning(
                "The hinge has not been checked, so there is no switch. Run 'sudo uprightctl calibrate --hinge'."
            )
            hasAskedForCheck = true
        }
        if !isUnwanted {
            removal?.cancel()
            removal = nil
        }
        if isFolded, !isBeating { beat() }
        if isFolded, isDaemonAlive { return change(to: .on) }
        // A desktop that sees a switch which is off stops rotating, so none is made without a hinge.
        if device.state != .absent || firmwareSwitch == nil && hasCheckedHinge { change(to: .off) }
        if isUnwanted, device.state != .absent, removal == nil {
            removal = loop.schedule(after: Self.removalDelay) { [unowned self] in change(to: .absent) }
        }
    }

    private func change(to state: VirtualSwitch.State) {
        guard state != device.state else { return }
        do {
            if state == .on { Watchdog.arm(for: Self.watchdogTimeout) }
            try device.change(to: state)
            if state != .on { Watchdog.disarm() }
        } catch {
            outcome = .failure(.failed("cannot change the switch: \(error)."))
        }
    }

    /// A daemon or a bus that hangs sends no signal, so it is asked for as long as the machine is folded.
    private func beat() {
        isBeating = isFolded
        guard isBeating else {
            isDaemonAlive = true
            return
        }
        let arguments: [Value] = [
            .string(Hinge.interface.name), .string(Hinge.Property.isTabletMode.rawValue),
        ]
        let options = CallOptions(timeout: Self.heartbeatTimeout)
        connection.call("Get", of: Hinge.endpoint.properties, arguments, options: options) {
            [unowned self] reply in
            isDaemonAlive = (try? reply.get().first?.asBool) == true
            update()
            if device.state == .on { Watchdog.arm(for: Self.watchdogTimeout) }
            loop.schedule(after: Self.heartbeatInterval) { [unowned self] in beat() }
        }
    }
}
