import OrientationCore
import UprightCommandLine
import UprightDBus
import UprightLinux
import UprightProtocol
import UprightText

extension Option {
    static let live: Option = Option("live", help: "Draw the device as it is held, with axes and angles")
}

/// `monitor --live`. It never waits for an answer, so that q works while polkit asks for a password.
final class LiveMonitor {
    private let daemon: DaemonClient
    private let screen: FullScreen
    private var feed: SensorFeed?
    private var view: LiveView = LiveView()
    private var claimRefusal: String?
    private var sampleRefusal: String?

    init(_ arguments: Arguments) throws(CommandError) {
        guard !arguments.has(.json) else { throw .usage(UsageError("--live and --json exclude each other.")) }
        guard Terminal.canDraw else {
            throw .usage(UsageError("--live needs a terminal to draw on. Leave it out to get lines of text."))
        }
        daemon = try DaemonClient(arguments)
        screen = try FullScreen(on: daemon)
    }

    func run() throws(CommandError) {
        try daemon.watch(UnixSignal.endings) { [daemon] _ in daemon.finish() }
        let keys = daemon.loop.watchKeys { [daemon] in if $0 == "q" || $0 == "Q" { daemon.finish() } }
        if !Terminal.hasKeyboard { keys.cancel() }
        feed = SensorFeed(claiming: SensorKind.allCases, from: daemon) { [unowned self] in handle($0) }
        let rotation = PropertyMirror(of: Rotation.endpoint, on: daemon.connection) { _ in }
        let samples = Subscription(
            to: Diagnostics.sampleSignal, of: Diagnostics.endpoint, on: daemon.connection
        ) {
            [unowned self] in view.acceleration = Diagnostics.LiveSample($0)?.sample.acceleration
        }
        screen.open()
        defer { withExtendedLifetime(samples, screen.close) }
        // The condition is asked after each round of events, which is when the picture can have changed.
        try daemon.run {
            view.values = feed?.values ?? [:]
            view.rotation = rotation.values
            view.notice = notice
            screen.show(view.lines)
            return false
        }
    }

    private var notice: String {
        guard let feed, !feed.values.isEmpty else { return "The daemon is not running. Waiting for it." }
        if let claimRefusal { return "The readings are not live: " + claimRefusal }
        guard feed.has(.accelerometer) else {
            return "There is no accelerometer. 'uprightctl doctor' says why."
        }
        if let sampleRefusal { return "No axes or angles: " + sampleRefusal }
        return view.acceleration == nil ? "Waiting for samples. polkit may be asking for a password." : ""
    }

    private func handle(_ event: SensorFeed.Event) {
        switch event {
        case .absent:
            (claimRefusal, sampleRefusal, view.acceleration) = (nil, nil, nil)
        case .refused(_, let error):
            claimRefusal = daemon.explain(error, needing: .claimSensor).description
        case .appeared:
            askForSamples()
        case .changed:
            if feed?.has(.accelerometer) != true { view.acceleration = nil }
        }
    }

    private func askForSamples() {
        daemon.askForPanel { [weak self] in self?.view.panel = $0 }
        daemon.connection.call(
            Diagnostics.Method.startSamples.rawValue, of: Diagnostics.endpoint,
            options: DaemonClient.interactive
        ) { [weak self] reply in
            guard let self else { return }
            guard case .failure(let error) = reply else {
                sampleRefusal = nil
                return
            }
            sampleRefusal =
                error.meansAbsent
                ? "they need uprightd, and iio-sensor-proxy is running in its place."
                : daemon.explain(error, needing: .readMotion).description
        }
    }
}
