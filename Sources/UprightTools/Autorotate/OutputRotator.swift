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

    /// Called after each check.
    var onCheck: () -> Void = {}
    /// Why the latest turn has not happened yet.
    private(set) var obstacle: DesktopError?
    /// What the first panel showed at the latest check, whoever set that.
    private(set) var shown: SensorOrientation?
    /// False while every panel is off or unplugged.
    private(set) var hasPanel: Bool = true
    /// The first panel's name.
    private(set) var output: String?

    private let desktop: (any Desktop)?
    private let daemon: DaemonConnection
    private var choice: PanelChoice
    private var arrangement: Arrangement = Arrangement()
    private var sources: [(any EventSource)?] = []
    private var wanted: SensorOrientation?
    /// The latest turn that has been made.
    private var announced: SensorOrientation?
    private var isHolding: Bool = false
    private var next: (time: Double, timer: EventLoop.Timer)?
    private var lastCorrection: Double = -.infinity
    private var backoff: Double = correctionInterval
    private var hasMapped: Bool = false
    private var mappingFault: DesktopError?

    /// Fails at once if the desktop is not there, or lacks the output.
    init(desktop: (any Desktop)?, outputs: [String], daemon: DaemonConnection) throws(CommandError) {
        self.desktop = desktop
        self.daemon = daemon
        output = outputs.first
        choice = PanelChoice(outputs: outputs)
        guard let desktop else { return }
        do {
            let found = try panels(among: desktop.displays()).map(\.name)
            for name in outputs where !found.contains(name) {
                Output.note("There is no output \(name.quoted) yet. It will turn when it comes.")
            }
        } catch .timedOut {
            return
        } catch {
            throw CommandError(error)
        }
    }

    /// How the picture lies, counting a turn that the desktop has accepted and does not show yet.
    var orientation: SensorOrientation? {
        wanted == nil ? shown ?? announced : announced ?? shown
    }

    var hasDesktop: Bool { desktop != nil }

    /// Whether a turn has been sent, and the outputs have yet to be put in place for it.
    var isTurning: Bool { arrangement.isTurning }

    func watchDesktop() {
        sources =
            desktop?.eventSources(on: daemon.loop) { [weak self] in
                guard let self else { return }
                check(after: max(Self.settlingTime, lastCorrection + Self.correctionInterval - Uptime.awake))
            } ?? []
        if !hearsEvents { check(after: Self.pollInterval) }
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

    private var hearsEvents: Bool { sources.allSatisfy { $0?.isOpen == true } }

    private func check() {
        next?.timer.cancel()
        next = nil
        defer { onCheck() }
        guard let desktop else {
            if let wanted { announce(wanted) }
            return
        }
        do {
            try correct(desktop)
        } catch {
            if case .unreachable = error { return daemon.fail(CommandError(error)) }
            report(error)
            check(after: Self.retryInterval)
        }
        if !hearsEvents { check(after: Self.pollInterval) }
    }

    private func correct(_ desktop: any Desktop) throws(DesktopError) {
        var displays = try desktop.displays()
        var panels: [Display]
        do throws(DesktopError) {
            panels = try self.panels(among: displays)
            guard panels.contains(where: \.isOn) else { throw .failed("\(panels[0].name.printable) is off.") }
            hasPanel = true
        } catch {
            // An event will tell of its return.
            hasPanel = false
            return report(error)
        }
        guard let orientation = wanted else {
            obstacle = nil
            return
        }
        let turns = arrangement.turns(of: panels, among: displays, to: orientation)
        if !turns.isEmpty {
            // The owner's touch calibration is read before anything else reacts to the turn.
            if !hasMapped { map(desktop, to: panels, among: displays) }
            try apply(turns, to: desktop)
            displays = try desktop.displays()
            panels = try self.panels(among: displays)
        }
        let moves = arrangement.moves(of: panels, among: displays, to: orientation)
        if !moves.isEmpty {
            try apply(moves, to: desktop)
            displays = try desktop.displays()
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

    private func panels(among displays: [Display]) throws(DesktopError) -> [Display] {
        let panels = try choice.panels(among: displays)
        output = (panels.first(where: \.isOn) ?? panels[0]).name
        shown = panels.first(where: \.isOn)?.orientation ?? shown
        return panels
    }

    private func apply(_ changes: [DisplayChange], to desktop: any Desktop) throws(DesktopError) {
        defer { lastCorrection = Uptime.awake }
        try desktop.apply(changes)
    }

    private func report(_ error: DesktopError) {
        if error != obstacle { Output.note("Cannot turn the screen for now: \(error)") }
        obstacle = error
    }

    private func announce(_ orientation: SensorOrientation) {
        guard orientation != announced else { return }
        announced = orientation
        Output.log((output.map { $0.printable + ": " } ?? "") + orientation.rawValue)
    }

    private func map(_ desktop: any Desktop, to panels: [Display], among displays: [Display]) {
        hasMapped = true
        do {
            try desktop.map(TouchDevice.all(), to: panels, among: displays)
            mappingFault = nil
        } catch {
            if error != mappingFault { Output.note("Touch and pen may not follow: \(error)") }
            mappingFault = error
            if case .timedOut = error { check(after: Self.retryInterval) }
        }
    }
}
