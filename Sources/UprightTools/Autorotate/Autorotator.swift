import OrientationCore
import UprightClient
import UprightLinux
import UprightProtocol

/// Decides what the screen is to show. The daemon's orientation has the lock and restrictions in it already.
final class Autorotator {
    /// Seconds that `--once` waits for an orientation, which a flat device lacks, and then for the desktop.
    private static let onceTimeout: Double = 3
    private static let accelerometer: Claim = .sensor(.accelerometer)

    private let rotator: OutputRotator
    private let tabletMode: TabletMode?
    private let hook: Hook?
    private let daemon: DaemonConnection
    private var isFollowing: Bool = false
    private var hasBeenLaptop: Bool = false
    /// Nil until the daemon has said.
    private var isLocked: Bool?
    /// What to go back to when tablet mode ends. Nil once that is done.
    private var laptopOrientation: SensorOrientation?

    init(
        turning rotator: OutputRotator, onlyWhile tabletMode: TabletMode?, hook: Hook?,
        daemon: DaemonConnection
    ) {
        self.rotator = rotator
        self.tabletMode = tabletMode
        self.hook = hook
        self.daemon = daemon
        rotator.onTurn = { [weak self] in self?.runHook() }
    }

    func run() throws(CommandError) {
        // Not on the loop, which is blocked while a child waits for a frozen desktop.
        UnixSignal.exitQuietly(on: UnixSignal.stops)
        rotator.watchDesktop()
        isFollowing = tabletMode == nil
        daemon.follow(request) { [unowned self] in handle(from: $0, to: $1) }
        if let tabletMode {
            tabletMode.onChange = { [unowned self] in followTabletMode() }
            followTabletMode()
        }
        try daemon.run()
    }

    func runOnce() throws(CommandError) {
        if let tabletMode, try tabletMode.isOn == nil ? !isFolded() : tabletMode.isOn == false {
            return Output.note("Not in tablet mode: the screen stays as it is.")
        }
        let client = try daemon.acquire(ClientRequest(claims: [Self.accelerometer]))
        guard client.state.has(.accelerometer) || client.state.orientation != nil else {
            throw .failed("there is no accelerometer. Run 'uprightctl doctor' to see why.")
        }
        try daemon.run(for: Self.onceTimeout) { client.state.orientation != nil }
        guard let orientation = client.state.orientation else {
            return Output.note("No edge is up, as when the device lies flat: the screen stays as it is.")
        }
        isLocked = client.state.rotation?.isLocked
        rotator.turn(to: orientation, isHolding: false)
        try daemon.run(for: Self.onceTimeout) { !rotator.isTurning || rotator.obstacle != nil }
    }

    private func isFolded() throws(CommandError) -> Bool {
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

    private var request: ClientRequest {
        ClientRequest(claims: (isFollowing ? [Self.accelerometer] : []) + (tabletMode?.claims ?? []))
    }

    private func handle(from old: DaemonState, to new: DaemonState) {
        if new.fault == .absent, old.fault != .absent {
            Output.note("The daemon is not running. Waiting for it.")
        }
        let wasLocked = isLocked
        isLocked = new.rotation?.isLocked ?? isLocked
        defer { if wasLocked != nil, isLocked != wasLocked { runHook() } }
        tabletMode?.followHinge(in: new)
        guard isFollowing else {
            // A laptop is still turned by 'lock ORIENTATION' and 'rotate', until the lock ends.
            if let rotation = new.rotation, rotation.isLocked, rotation.interface != old.rotation?.interface {
                laptopOrientation = laptopOrientation ?? (try? rotator.currentOrientation()) ?? .normal
                rotator.turn(to: rotation.screen(on: new.panel))
            }
            return returnToLaptop(new)
        }
        guard new.held.contains(Self.accelerometer) else { return }
        if !new.has(.accelerometer), old.owner != new.owner || !old.held.contains(Self.accelerometer) {
            Output.note("There is no accelerometer. Waiting for one; 'uprightctl doctor' says why.")
        }
        if let orientation = new.orientation { rotator.turn(to: orientation) }
    }

    private func runHook() {
        hook?.run(
            orientation: rotator.announced ?? (try? rotator.currentOrientation()) ?? .normal,
            output: rotator.output, isLocked: isLocked ?? false)
    }

    private func followTabletMode() {
        let state = daemon.client?.state ?? DaemonState()
        isFollowing = tabletMode?.isOn == true
        if isFollowing, laptopOrientation == nil {
            // At the start the picture may be as an earlier run left it. A landscape panel needs no turn in a laptop.
            let isDoubtful = !hasBeenLaptop && state.panel ?? .detect() == .landscape
            laptopOrientation = isDoubtful ? .normal : (try? rotator.currentOrientation()) ?? .normal
        }
        if tabletMode?.isOn == false, !hasBeenLaptop {
            hasBeenLaptop = true
            let isBlind = state.held.contains(.hinge) && !state.hinge.isAvailable
            if laptopOrientation == nil {
                Output.note("Waiting for tablet mode." + (isBlind ? " There is no switch or hinge yet." : ""))
            }
        }
        if daemon.client?.request != request { daemon.client?.request = request }
        if !isFollowing { returnToLaptop(state) }
    }

    /// A lock or a restriction defers this until it is lifted.
    private func returnToLaptop(_ state: DaemonState) {
        guard let orientation = laptopOrientation else { return }
        let interface = InterfaceOrientation(orientation, panel: state.panel ?? .detect())
        if let rotation = state.rotation, rotation.isLocked || !rotation.supported.allows(interface) {
            return
        }
        laptopOrientation = nil
        rotator.turn(to: orientation, isHolding: false)
    }
}
