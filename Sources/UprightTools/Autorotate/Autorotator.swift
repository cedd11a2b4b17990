import OrientationCore
import UprightClient
import UprightLinux
import UprightProtocol

/// Decides what the screen is to show. The daemon's orientation has the lock and restrictions in it already.
///
/// News from the daemon, the desktop and the switches only asks for an update, which then sees all of it. So the
/// hook runs once for an event, whatever that changes.
final class Autorotator {
    /// Seconds that `--once` waits for an orientation, which a flat device lacks, and then for the desktop.
    private static let onceTimeout: Double = 3
    private static let accelerometer: Claim = .sensor(.accelerometer)

    private let rotator: OutputRotator
    private let isOnlyInTabletMode: Bool
    /// Nil unless the turns or the hook depend on it.
    private let tabletMode: TabletMode?
    private let hook: Hook?
    private let daemon: DaemonConnection
    private var isUpdateDue: Bool = false
    /// As of the latest update.
    private var state: DaemonState = DaemonState()
    /// It outlasts the daemon's absence.
    private var isLocked: Bool = false
    private var hasBeenLaptop: Bool = false
    /// What to go back to when tablet mode ends. Nil once that is done.
    private var laptopOrientation: SensorOrientation?

    init(
        turning rotator: OutputRotator, onlyInTabletMode: Bool, hook: Hook?, daemon: DaemonConnection
    ) throws(CommandError) {
        self.rotator = rotator
        self.hook = hook
        self.daemon = daemon
        isOnlyInTabletMode = onlyInTabletMode
        tabletMode =
            onlyInTabletMode || hook != nil
            ? try TabletMode(on: daemon.loop, isRequired: onlyInTabletMode) : nil
    }

    func run() throws(CommandError) {
        rotator.onCheck = { [unowned self] in scheduleUpdate() }
        tabletMode?.onChange = { [unowned self] in scheduleUpdate() }
        rotator.watchDesktop()
        daemon.startDaemon()
        daemon.follow(request) { [unowned self] _, _ in scheduleUpdate() }
        scheduleUpdate()
        try daemon.run()
    }

    func runOnce() throws(CommandError) {
        if isOnlyInTabletMode, try !isInTabletMode() {
            return Output.note("Not in tablet mode: the screen stays as it is.")
        }
        let client = try daemon.acquire(request(following: true))
        guard client.state.has(.accelerometer) || client.state.orientation != nil else {
            throw .failed("there is no accelerometer. Run 'uprightctl doctor' to see why.")
        }
        try daemon.run(for: Self.onceTimeout) { client.state.orientation != nil }
        guard let orientation = client.state.orientation else {
            return Output.note("No edge is up, as when the device lies flat: the screen stays as it is.")
        }
        rotator.turn(to: orientation, isHolding: false)
        try daemon.run(for: Self.onceTimeout) { !rotator.isTurning || rotator.obstacle != nil }
        take(client.state)
        if rotator.obstacle == nil { runHook() }
    }

    private func isInTabletMode() throws(CommandError) -> Bool {
        if let isOn = tabletMode?.isOn { return isOn }
        let hinge: HingeProperties
        do {
            hinge = try daemon.acquire(ClientRequest(claims: [.hinge])).state.hinge
        } catch {
            throw .failed("this machine has no tablet-mode switch, and \(error)")
        }
        guard hinge.isAvailable else {
            throw .failed("this machine has no tablet-mode switch or hinge. Leave out --tablet-mode-only.")
        }
        return hinge.isTabletMode
    }

    // MARK: The request

    private var isFollowing: Bool { !isOnlyInTabletMode || tabletMode?.isOn == true }

    /// A claim of the accelerometer tells apps that the screen follows it, so it ends while no panel is on.
    private var request: ClientRequest { request(following: isFollowing && rotator.hasPanel) }

    private func request(following: Bool) -> ClientRequest {
        var request = ClientRequest(
            claims: (following ? [Self.accelerometer] : []) + (tabletMode?.claims ?? []))
        request.turnsScreen = rotator.hasDesktop || hook != nil
        request.screen = rotator.shown
        return request
    }

    // MARK: Updates

    private func scheduleUpdate() {
        guard !isUpdateDue else { return }
        isUpdateDue = true
        daemon.loop.schedule(after: 0) { [unowned self] in
            update()
            isUpdateDue = false
            // A change of the request can bring a new state at once.
            if daemon.client?.state != state { scheduleUpdate() }
        }
    }

    private func update() {
        guard let client = daemon.client else { return }
        let old = state
        take(client.state)
        if state.fault == .absent, old.fault != .absent {
            Output.note("The daemon is not running. Waiting for it.")
        }
        if isFollowing { followSensor(since: old) } else { beLaptop(since: old) }
        if client.request != request { client.request = request }
        if isSettled { runHook() }
    }

    private func take(_ new: DaemonState) {
        state = new
        isLocked = state.rotation?.isLocked ?? isLocked
        tabletMode?.followHinge(in: state)
    }

    private func followSensor(since old: DaemonState) {
        if isOnlyInTabletMode, laptopOrientation == nil {
            // At the start the picture may be as an earlier run left it. A landscape panel needs no turn in a laptop.
            let isDoubtful = !hasBeenLaptop && state.panel ?? .detect() == .landscape
            laptopOrientation = isDoubtful ? .normal : rotator.shown ?? .normal
        }
        guard state.held.contains(Self.accelerometer) else { return }
        if !state.has(.accelerometer), old.owner != state.owner || !old.held.contains(Self.accelerometer) {
            Output.note("There is no accelerometer. Waiting for one; 'uprightctl doctor' says why.")
        }
        if let orientation = state.orientation { rotator.turn(to: orientation) }
    }

    private func beLaptop(since old: DaemonState) {
        if tabletMode?.isOn == false, !hasBeenLaptop {
            hasBeenLaptop = true
            let isBlind = state.held.contains(.hinge) && !state.hinge.isAvailable
            if laptopOrientation == nil {
                Output.note("Waiting for tablet mode." + (isBlind ? " There is no switch or hinge yet." : ""))
            }
        }
        // A laptop is still turned by 'lock ORIENTATION' and 'rotate', until the lock ends.
        if let rotation = state.rotation, rotation.isLocked,
            old.rotation?.isLocked != true || rotation.interface != old.rotation?.interface, !isLockShown
        {
            laptopOrientation = laptopOrientation ?? rotator.shown ?? .normal
            rotator.turn(to: rotation.screen(on: state.panel))
        }
        guard let earlier = laptopOrientation else { return }
        // A panel that counts as upright may only lack a record of its mounting, so the owner's own setting stands.
        let orientation = state.panelOrientation == .normal ? earlier : state.panelOrientation
        // A lock or a restriction defers the return until it is lifted.
        let interface = InterfaceOrientation(orientation, panel: state.panel ?? .detect())
        if let rotation = state.rotation, rotation.isLocked || !rotation.supported.allows(interface) {
            return
        }
        laptopOrientation = nil
        rotator.turn(to: orientation, isHolding: false)
    }

    /// Whether the lock is for the picture as it lies. A plain `lock` is, even if a restriction wants another.
    private var isLockShown: Bool {
        guard let shown = rotator.orientation, let status = try? daemon.status() else { return false }
        return status.lockedOrientation == InterfaceOrientation(shown, panel: status.panel)
    }

    // MARK: The hook

    /// False while the daemon is about to answer with more of the same event, as with the turn after a fold.
    private var isSettled: Bool {
        state.fault != nil || state.owner != nil && request.claims.allSatisfy(state.held.contains)
    }

    private func runHook() {
        guard let hook else { return }
        let isTabletMode = tabletMode?.isOn == true
        // The first run waits until there is something to tell.
        guard hook.hasRun || rotator.orientation != nil || isLocked || isTabletMode || hasBeenLaptop else {
            return
        }
        hook.run(
            orientation: rotator.orientation ?? .normal, output: rotator.output, isLocked: isLocked,
            isTabletMode: isTabletMode)
    }
}
