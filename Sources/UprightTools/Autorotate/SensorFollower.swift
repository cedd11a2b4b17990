import OrientationCore
import UprightDBus
import UprightLinux
import UprightProtocol

/// Decides what the screen is to show. The daemon's orientation has the lock and restrictions in it already.
final class SensorFollower {
    /// Seconds that `--once` waits for an orientation. A device that lies flat has none.
    private static let patience: Double = 3

    private let turntable: Turntable
    private let tabletMode: TabletMode?
    private let daemon: DaemonClient
    private var feed: SensorFeed?
    private var rotation: PropertyMirror?
    private var panel: PanelShape = .detect()
    /// What to go back to when tablet mode ends. Nil once that is done.
    private var laptopOrientation: SensorOrientation?

    init(turning turntable: Turntable, onlyWhile tabletMode: TabletMode?, daemon: DaemonClient) {
        self.turntable = turntable
        self.tabletMode = tabletMode
        self.daemon = daemon
    }

    func run() throws(CommandError) {
        // Not on the loop, which stands still while a tool waits for a frozen desktop.
        UnixSignal.exitQuietly(on: UnixSignal.stops)
        guard let tabletMode else {
            follow()
            return try daemon.run()
        }
        rotation = PropertyMirror(of: Rotation.endpoint, on: daemon.connection) { [unowned self] event in
            if case .appeared = event { daemon.askForPanel { [weak self] in self?.panel = $0 } }
            returnToLaptop()
        }
        tabletMode.onChange = { [unowned self] in tabletMode.isOn ? enterTabletMode() : leaveTabletMode() }
        if tabletMode.isOn {
            // The picture may be as an earlier run left it. Only a portrait panel needs turning in a laptop.
            enterTabletMode()
            if panel == .landscape { laptopOrientation = .normal }
        } else {
            Output.note("Waiting for tablet mode.")
        }
        try daemon.run()
    }

    func runOnce() throws(CommandError) {
        guard tabletMode?.isOn != false else {
            return Output.note("Not in tablet mode: the screen stays as it is.")
        }
        var hasAnswered = false
        let feed = SensorFeed(claiming: [.accelerometer], from: daemon) { [daemon] event in
            switch event {
            case .absent: daemon.fail(daemon.notRunning)
            case .refused(_, let error): daemon.fail(daemon.explain(error, needing: .claimSensor))
            case .appeared, .changed: hasAnswered = true
            }
        }
        try daemon.run { hasAnswered }
        guard feed.has(.accelerometer) || feed.orientation != nil else {
            throw .failed("there is no accelerometer. Run 'uprightctl doctor' to see why.")
        }
        try daemon.run(for: Self.patience) { feed.orientation != nil }
        guard let orientation = feed.orientation else {
            return Output.note("No edge is up, as when the device lies flat: the screen stays as it is.")
        }
        turntable.turn(to: orientation)
    }

    private func follow() {
        feed = SensorFeed(claiming: [.accelerometer], from: daemon) { [unowned self] in handle($0) }
    }

    private func handle(_ event: SensorFeed.Event) {
        switch event {
        case .absent:
            Output.note("The daemon is not running. Waiting for it.")
        case .refused(_, let error):
            // A daemon that dies before it answers has refused nothing.
            guard error.name == .accessDenied else { return }
            feed = nil
            daemon.fail(daemon.explain(error, needing: .claimSensor))
        case .appeared, .changed:
            if case .appeared = event, feed?.has(.accelerometer) == false {
                Output.note("There is no accelerometer. Waiting for one; 'uprightctl doctor' says why.")
            }
            if let orientation = feed?.orientation { turntable.turn(to: orientation) }
        }
    }

    // MARK: Tablet mode

    private func enterTabletMode() {
        laptopOrientation = laptopOrientation ?? (try? turntable.currentOrientation()) ?? .normal
        turntable.forget()
        follow()
    }

    private func leaveTabletMode() {
        feed = nil
        daemon.connection.call(SensorKind.accelerometer.releaseMethod, of: SensorProxy.Object.main.endpoint)
        returnToLaptop()
    }

    /// A lock or a restriction puts this off until it is lifted.
    private func returnToLaptop() {
        guard tabletMode?.isOn == false, let orientation = laptopOrientation else { return }
        let state = RotationReading(values: rotation?.values ?? [:])
        let name = InterfaceOrientation(orientation, panel: panel).rawValue
        guard !state.isLocked, state.supported.isEmpty || state.supported.contains(name) else { return }
        laptopOrientation = nil
        turntable.turn(to: orientation)
    }
}
