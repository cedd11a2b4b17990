import OrientationCore
import UprightClient
import UprightLinux
import UprightProtocol
import UprightText

/// Leads the owner through the poses with the screen held still, and has the result confirmed.
final class CalibrationDialogue {
    enum Outcome {
        case confirmed(MountMatrix)
        /// Standard input ended before an answer.
        case unanswered(MountMatrix)
        case interrupted(UnixSignal)
    }

    /// Seconds for one pose. After that the owner has left, or the sensor is stuck.
    private static let poseTimeout: Double = 180
    /// Seconds for the sensor to move with the lid.
    private static let lidTimeout: Double = 45
    /// Seconds between looks at the clock, since a still sensor may send nothing.
    private static let tick: Double = 0.1

    private let daemon: DaemonConnection
    private let sensor: SensorReport
    private var screen: FullScreen?
    private var page: CalibrationPage?
    private var calibration: Calibration = Calibration()
    private var latest: Vector?
    private var interruption: UnixSignal?

    init(for sensor: SensorReport, of daemon: DaemonConnection) {
        self.daemon = daemon
        self.sensor = sensor
    }

    /// - Parameters:
    ///   - asking: Whether the owner is asked to confirm the sensor and the result.
    ///   - rival: Another accelerometer that may be the screen's.
    func run(asking: Bool, rival: SensorReport?) throws(CommandError) -> Outcome {
        let client = try holdScreen()
        // The client outlives this dialogue, and samples may be on their way when it ends.
        client.onSample = { [weak self] in
            self?.latest = $0.chip
            self?.calibration.add($0.chip, at: Uptime.now)
        }
        // Until here a signal ends the program, and with it the connection and the hold on the screen.
        try daemon.watch(UnixSignal.endings) { [weak self] in self?.interruption = $0 }
        if Terminal.canDraw { screen = try FullScreen(on: daemon) }
        screen?.open()
        defer {
            screen?.close()
            client.request = ClientRequest()
        }
        if asking, let rival { try checkLid(against: rival) }
        guard let matrix = try measure() else { return .interrupted(interruption ?? .interrupt) }
        return asking ? try confirm(matrix) : .confirmed(matrix)
    }

    /// Claims the samples, and restricts the screen to its unrotated picture.
    private func holdScreen() throws(CommandError) -> SensorClient {
        let natural = try daemon.status().panel.naturalOrientation
        let others = try daemon.heldRestrictions()
        let request = ClientRequest(
            claims: [.samples], restriction: .init(edges: [.normal]), reason: "Calibrating the accelerometer")
        let client = try daemon.acquire(request) { [daemon] old, new in
            guard old.owner != nil, new.owner != old.owner else { return }
            daemon.fail(.failed("the daemon stopped. Nothing was changed. Try again."))
        }
        guard client.state.rotation?.supported != .init(natural) else { return client }
        let obstacle =
            others.first { !$0.restriction.orientations.allows(natural) }
            .map { "Rotation is restricted to \($0). Close that first." }
            ?? "The configuration does not allow it: see DefaultOrientations."
        throw .failed("cannot hold the picture unrotated (\(natural.rawValue)). \(obstacle)")
    }

    /// Waits for the sensor to move while only the lid does. The poses cannot tell which half it is in,
    /// since an open laptop turns as one body.
    private func checkLid(against rival: SensorReport) throws(CommandError) {
        var deadline = Uptime.awake + Self.lidTimeout
        let keys = daemon.loop.watchKeys { if $0 == "n" || $0 == "N" { deadline = 0 } }
        defer { keys.cancel() }
        if !Terminal.hasKeyboard { keys.cancel() }
        while interruption == nil, !calibration.isBegun {
            guard Uptime.awake < deadline else {
                throw .failed(
                    "\(sensor.title) did not move with the screen, so it is in the keyboard. Nothing was changed. "
                        + "\(rival.howToChoose) Then run this again.")
            }
            show(CalibrationPage(checkingLid: sensor, against: rival, hasSample: latest != nil))
            try daemon.run(for: Self.tick)
        }
        calibration = Calibration()
        // A hub sends nothing more until it is moved again.
        if let latest { calibration.add(latest, at: Uptime.now) }
    }

    /// Nil if it is interrupted.
    private func measure() throws(CommandError) -> MountMatrix? {
        let keys = daemon.loop.watchKeys { [unowned self] in
            if $0 == "\n" { calibration.begin(at: Uptime.now) }
        }
        defer { keys.cancel() }
        // What a pipe holds is the answer to the last question.
        if !Terminal.hasKeyboard { keys.cancel() }
        var deadline = Uptime.awake + Self.poseTimeout
        while interruption == nil {
            switch try advance() {
            case .waiting(let wait):
                guard Uptime.awake < deadline else { throw timeout(waitingFor: wait) }
                show(CalibrationPage(step: calibration.step, waitingFor: wait))
                try daemon.run(for: Self.tick)
            case .taken:
                try checkSensor()
                deadline = Uptime.awake + Self.poseTimeout
            case .finished(let matrix):
                try checkSensor()
                return matrix
            }
        }
        return nil
    }

    private func advance() throws(CommandError) -> Calibration.Progress {
        do {
            return try calibration.advance(to: Uptime.now)
        } catch {
            throw .failed("\(error) Nothing was changed. Try again, and follow the arrow on the screen.")
        }
    }

    private func checkSensor() throws(CommandError) {
        guard try daemon.accelerometer().sysPath == sensor.sysPath else {
            throw .failed("another accelerometer has taken over. Nothing was changed. Try again.")
        }
    }

    private func timeout(waitingFor wait: Calibration.Wait) -> CommandError {
        let cause =
            wait == .askew
            ? "If the screen was straight, the chip sits at a slant, and needs a matrix written by hand."
            : "If you did turn the device, run 'uprightctl doctor': the sensor may be silent or frozen."
        return .failed(
            "step \(calibration.step + 1) was not done in \(Self.poseTimeout.compact) seconds. \(cause)")
    }

    private func confirm(_ matrix: MountMatrix) throws(CommandError) -> Outcome {
        var answer: Unicode.Scalar??
        let keys = daemon.loop.watchKeys { key in
            if answer == nil, key.map("yYnN".unicodeScalars.contains) ?? true { answer = .some(key) }
        }
        defer { keys.cancel() }
        try daemon.run {
            show(CalibrationPage(confirming: latest.map { Pose(nearestTo: matrix.apply(to: $0)) }))
            return answer != nil || interruption != nil
        }
        if let interruption { return .interrupted(interruption) }
        guard let key = answer ?? nil else { return .unanswered(matrix) }
        guard key == "y" || key == "Y" else {
            throw .failed("nothing was changed. Try again, and follow the arrow on the screen.")
        }
        return .confirmed(matrix)
    }

    private func show(_ new: CalibrationPage) {
        defer { page = new }
        guard let screen else { return new.lines(after: page).forEach(Output.line) }
        screen.show(new.lines)
    }
}
