import OrientationCore
import UprightClient
import UprightLinux
import UprightProtocol

/// Decides what the screen is to show. The daemon's orientation has the lock and restrictions in it already.
final class Autorotator {
    /// Seconds that `--once` waits for an orientation. A device that lies flat has none.
    private static let orientationTimeout: Double = 3
    private static let claim: ClientRequest = ClientRequest(claims: [.sensor(.accelerometer)])

    private let rotator: OutputRotator
    private let tabletMode: TabletMode?
    private let daemon: DaemonConnection
    /// What to go back to when tablet mode ends. Nil once that is done.
    private var laptopOrientation: SensorOrientation?

    init(turning rotator: OutputRotator, onlyWhile tabletMode: TabletMode?, daemon: DaemonConnection) {
        self.rotator = rotator
        self.tabletMode = tabletMode
        self.daemon = daemon
    }

    func run() throws(CommandError) {
        // Not on the loop, which is blocked while a child waits for a frozen desktop.
        UnixSignal.exitQuietly(on: UnixSignal.stops)
        daemon.follow(tabletMode == nil ? Self.claim : ClientRequest()) { [unowned self] in
            handle(from: $0, to: $1)
        }
        tabletMode?.onChange = { [unowned self] in followTabletMode() }
        if tabletMode?.isOn == true {
            followTabletMode()
            // The picture may be as an earlier run left it. Only a portrait panel needs turning in a laptop.
            if PanelShape.detect() == .landscape { laptopOrientation = .normal }
        } else if tabletMode != nil {
            Output.note("Waiting for tablet mode.")
        }
        try daemon.run()
    }

    func runOnce() throws(CommandError) {
        guard tabletMode?.isOn != false else {
            return Output.note("Not in tablet mode: the screen stays as it is.")
        }
        let client = try daemon.acquire(Self.claim)
        guard client.state.has(.accelerometer) || client.state.orientation != nil else {
            throw .failed("there is no accelerometer. Run 'uprightctl doctor' to see why.")
        }
        try daemon.run(for: Self.orientationTimeout) { client.state.orientation != nil }
        guard let orientation = client.state.orientation else {
            return Output.note("No edge is up, as when the device lies flat: the screen stays as it is.")
        }
        rotator.turn(to: orientation)
    }

    private func handle(from old: DaemonState, to new: DaemonState) {
        if new.fault == .absent, old.fault != .absent {
            Output.note("The daemon is not running. Waiting for it.")
        }
        guard new.held.contains(.sensor(.accelerometer)) else { return returnToLaptop(new) }
        if !new.has(.accelerometer), old.owner != new.owner || old.held.isEmpty {
            Output.note("There is no accelerometer. Waiting for one; 'uprightctl doctor' says why.")
        }
        if let orientation = new.orientation, tabletMode?.isOn != false { rotator.turn(to: orientation) }
    }

    private func followTabletMode() {
        if tabletMode?.isOn == true {
            laptopOrientation = laptopOrientation ?? (try? rotator.currentOrientation()) ?? .normal
            rotator.forget()
        }
        daemon.client?.request = tabletMode?.isOn == true ? Self.claim : ClientRequest()
    }

    /// A lock or a restriction defers this until it is lifted.
    private func returnToLaptop(_ state: DaemonState) {
        guard tabletMode?.isOn == false, let orientation = laptopOrientation else { return }
        let interface = InterfaceOrientation(orientation, panel: state.panel ?? .detect())
        if let rotation = state.rotation, rotation.isLocked || !rotation.supported.allows(interface) {
            return
        }
        laptopOrientation = nil
        rotator.turn(to: orientation)
    }
}
