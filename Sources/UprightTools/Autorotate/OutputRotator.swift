import OrientationCore
import UprightLinux
import UprightText

/// Keeps the panels at an orientation, with the other outputs touching them and touch and pen mapped to match.
///
/// Each check reads the desktop's outputs and corrects what differs. A check follows each turn, each event of
/// the desktop, and each correction, since a desktop may accept a command and not carry it out.
final class OutputRotator {
    /// Seconds for a burst of events to end.
    private static let settlingTime: Double = 0.15
    /// The least seconds between corrections, in case another program undoes each.
    private static let correctionInterval: Double = 1
    /// The most seconds between corrections that have no effect, as on a blanked screen.
    private static let longestInterval: Double = 60
    /// Seconds before a command that failed is tried again, as when another console is in front.
    private static let retryInterval: Double = 3
    /// Seconds between checks of a desktop that sends no events.
    private static let pollInterval: Double = 1.5

    /// Called after each change of `announced`.
    var onTurn: () -> Void = {}
    /// Why the latest turn has not happened yet.
    private(set) var obstacle: CommandError?
    /// The latest turn that has been made.
    private(set) var announced: SensorOrientation?
    /// The first panel's name.
    private(set) var output: String?

    private let desktop: (any Desktop)?
    private let daemon: DaemonConnection
    private var choice: PanelChoice
    private var arrangement: Arrangement = Arrangement()
    private var sources: [(any EventSource)?] = []
    private var wanted: SensorOrientation?
    private var isHolding: Bool = false
    private var next: (time: Double, timer: EventLoop.Timer)?
    private var lastCorrection: Double = -.infinity
    private var backoff: Double = correctionInterval
    private var hasListingFailed: Bool = false
    private var hasMapped: Bool = false
    private var mappingFault: CommandError?

    /// Fails at once if the desktop is not there, or lacks the output.
    init(desktop: (any Desktop)?, output: String?, daemon: DaemonConnection) throws(CommandError) {
        self.desktop = desktop
        self.output = output
        self.daemon = daemon
        choice = PanelChoice(output: output)
        do {
            _ = try currentOrientation()
        } catch {
            guard error.isTimeout else { throw error }
        }
    }

    /// What the desktop shows now, whoever set it.
    func currentOrientation() throws(CommandError) -> SensorOrientation? {
        guard let desktop else { return nil }
        return try panels(among: desktop.displays()).first(where: \.isOn)?.orientation
    }

    /// Whether a turn has been sent, and the outputs have yet to be put in place for it.
    var isTurning: Bool { arrangement.isTurning }

    func watchDesktop() {
        sources =
            desktop?.eventSources(on: daemon.loop) { [weak self] in
                guard let self else { return }
                check(after: max(Self.settlingTime, lastCorrection + Self.correctionInterval - Uptime.awake))
            } ?? []
    }

    /// - Parameter isHolding: False leaves the screen to its owner once it has turned.
    func turn(to orientation: SensorOrientation, isHolding: Bool = true) {
        self.isHolding = isHolding
        guard orientation != wanted || !isHolding else { return }
        wanted = orientation
        backoff = Self.correctionInterval
        check()
    }

    private func check(after delay: Double) {
        let time = Uptime.awake + delay
        guard time < next?.time ?? .infinity else { return }
        next?.timer.cancel()
        next = (time, daemon.loop.schedule(after: delay) { [weak self] in self?.check() })
    }

    private func check() {
        next?.timer.cancel()
        next = nil
        guard let orientation = wanted else { return }
        guard let desktop else { return announce(orientation) }
        do {
            try correct(desktop, to: orientation)
        } catch {
            report(error)
            check(after: Self.retryInterval)
        }
        if !sources.allSatisfy({ $0?.isOpen == true }) { check(after: Self.pollInterval) }
    }

    private func correct(_ desktop: any Desktop, to orientation: SensorOrientation) throws(CommandError) {
        var displays = try list(desktop)
        var panels: [Display]
        do throws(CommandError) {
            panels = try self.panels(among: displays)
            guard panels.contains(where: \.isOn) else { throw .failed("\(panels[0].name.printable) is off.") }
        } catch {
            // An event will tell of its return.
            return report(error)
        }
        let turns = arrangement.turns(of: panels, among: displays, to: orientation)
        if !turns.isEmpty {
            // The owner's touch calibration is read before anything else reacts to the turn.
            if !hasMapped { map(desktop, to: panels, among: displays) }
            try apply(turns, to: desktop)
            displays = try list(desktop)
            panels = try self.panels(among: displays)
        }
        let moves = arrangement.moves(of: panels, among: displays, to: orientation)
        if !moves.isEmpty {
            try apply(moves, to: desktop)
            displays = try list(desktop)
        }
        obstacle = nil
        map(desktop, to: panels, among: displays)
        announce(orientation)
        if isTurning || !moves.isEmpty {
            check(after: backoff)
            backoff = min(2 * backoff, Self.longestInterval)
        } else {
            backoff = Self.correctionInterval
            if !isHolding { wanted = nil }
        }
    }

    /// A second failure in a row means that the desktop has gone, and ends the command.
    private func list(_ desktop: any Desktop) throws(CommandError) -> [Display] {
        do {
            let displays = try desktop.displays()
            hasListingFailed = false
            return displays
        } catch {
            if hasListingFailed, !error.isTimeout { daemon.fail(error) }
            hasListingFailed = !error.isTimeout
            throw error
        }
    }

    private func panels(among displays: [Display]) throws(CommandError) -> [Display] {
        let panels = try choice.panels(among: displays)
        output = (panels.first(where: \.isOn) ?? panels[0]).name
        return panels
    }

    private func apply(_ changes: [DisplayChange], to desktop: any Desktop) throws(CommandError) {
        defer { lastCorrection = Uptime.awake }
        try desktop.apply(changes)
    }

    private func report(_ error: CommandError) {
        let isKnown = error == obstacle || error.isTimeout && obstacle?.isTimeout == true
        if !isKnown { Output.note("Cannot turn the screen for now: \(error)") }
        obstacle = error
    }

    private func announce(_ orientation: SensorOrientation) {
        guard orientation != announced else { return }
        announced = orientation
        Output.log((output.map { $0.printable + ": " } ?? "") + orientation.rawValue)
        onTurn()
    }

    private func map(_ desktop: any Desktop, to panels: [Display], among displays: [Display]) {
        hasMapped = true
        do {
            try desktop.map(TouchDevice.all(), to: panels, among: displays)
            mappingFault = nil
        } catch {
            if error != mappingFault { Output.note("Touch and pen may not follow: \(error)") }
            mappingFault = error
            if error.isTimeout { check(after: Self.retryInterval) }
        }
    }
}
