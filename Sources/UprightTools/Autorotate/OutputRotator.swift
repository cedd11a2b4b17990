import OrientationCore
import UprightLinux
import UprightText

/// Sets an output's transform, and maps its touchscreens and pens to match.
final class OutputRotator {
    /// Seconds before a turn is tried again, as when the output is off or another console is in front.
    private static let retryInterval: Double = 3

    /// Called after each change, with the output's name.
    var onTurn: (SensorOrientation, String?) -> Void = { _, _ in }
    /// Why the latest turn has not happened yet.
    private(set) var obstacle: CommandError?

    private let desktop: (any Desktop)?
    private let output: String?
    private let daemon: DaemonConnection
    private var wanted: SensorOrientation?
    private var shown: SensorOrientation?
    private var timer: EventLoop.Timer?
    private var mappingFault: CommandError?

    /// Fails at once if the desktop is not there, or lacks the output.
    init(desktop: (any Desktop)?, output: String?, daemon: DaemonConnection) throws(CommandError) {
        self.desktop = desktop
        self.output = output
        self.daemon = daemon
        do {
            _ = try currentOrientation()
        } catch {
            guard error.isTimeout else { throw error }
        }
    }

    /// What the desktop shows now, whoever set it.
    func currentOrientation() throws(CommandError) -> SensorOrientation? {
        guard let desktop else { return nil }
        return try Display.choose(output, among: desktop.displays()).orientation
    }

    func turn(to orientation: SensorOrientation) {
        guard orientation != wanted else { return }
        wanted = orientation
        attempt(orientation)
    }

    /// Makes the next `turn` look at the desktop, which the user may have turned meanwhile.
    func forget() {
        wanted = nil
    }

    private func attempt(_ orientation: SensorOrientation) {
        timer?.cancel()
        guard let desktop else { return announce(orientation, on: output) }
        var isDesktopGone = true
        do throws(CommandError) {
            let displays = try desktop.displays()
            isDesktopGone = false
            let display = try Display.choose(output, among: displays)
            guard display.isOn else { throw .failed("\(display.name.printable) is off.") }
            if display.orientation != orientation { try desktop.turn(display, to: orientation) }
            obstacle = nil
            map(to: display, among: displays)
            announce(orientation, on: display.name)
        } catch {
            defer { obstacle = error }
            if isDesktopGone, !error.isTimeout { return daemon.fail(error) }
            if error != obstacle { Output.note("Cannot turn the screen for now: \(error)") }
            timer = daemon.loop.schedule(after: Self.retryInterval) { [weak self] in
                self?.attempt(orientation)
            }
        }
    }

    private func announce(_ orientation: SensorOrientation, on name: String?) {
        guard orientation != shown else { return }
        shown = orientation
        Output.log((name.map { $0.printable + ": " } ?? "") + orientation.rawValue)
        onTurn(orientation, name)
    }

    private func map(to display: Display, among displays: [Display]) {
        let devices = TouchDevice.all().map {
            (device: $0, isOnDisplay: $0.lies(on: display, among: displays))
        }
        let isMappingNeeded = wanted != .normal && devices.contains(where: \.isOnDisplay)
        let deviceIDs = isMappingNeeded ? desktop?.inputDeviceIDs() : nil
        do {
            try desktop?.map(devices, to: display)
            mappingFault = nil
        } catch {
            if error != mappingFault { Output.note("Touch and pen may not follow: \(error)") }
            mappingFault = error
        }
        guard let deviceIDs else { return }
        awaitDevice(besides: deviceIDs) { [weak self] in self?.map(to: display, among: displays) }
    }

    private func awaitDevice(besides known: [String], then act: @escaping () -> Void) {
        timer = daemon.loop.schedule(after: Self.retryInterval) { [weak self] in
            guard let self, let deviceIDs = desktop?.inputDeviceIDs() else { return }
            if deviceIDs == known { awaitDevice(besides: known, then: act) } else { act() }
        }
    }
}
