import OrientationCore
import UprightClient
import UprightLinux
import UprightProtocol
import UprightText

/// The steps that measure the mount matrix.
extension CalibrationDialogue {
    enum Outcome {
        case confirmed(MountMatrix)
        /// Standard input ended before an answer.
        case unanswered(MountMatrix)
        case interrupted(UnixSignal)
    }

    /// What the samples have shown so far.
    private final class Samples {
        var calibration: Calibration = Calibration()
        var latest: Vector?

        func add(_ chip: Vector) {
            latest = chip
            calibration.add(chip, at: Uptime.now)
        }
    }

    /// Seconds for the sensor to move with the lid.
    private static let lidTimeout: Double = 45

    /// Leads the owner through the poses, and has the result confirmed.
    ///
    /// The owner goes by the picture, and a matrix goes by the panel. So the result is turned as the picture is.
    ///
    /// - Parameters:
    ///   - rival: Another accelerometer that may be the screen's.
    ///   - asking: Whether the owner is asked to confirm the sensor and the result.
    func measureMatrix(of sensor: SensorReport, rival: SensorReport?, picture: Picture, asking: Bool)
        throws(CommandError) -> Outcome
    {
        // A refusal must come before the owner's work. The edge itself may yet change, as the screen is held.
        _ = try picture.topEdge()
        // A stated edge must stay true, whether or not the desktop follows the daemon.
        let client = try holdScreen(at: picture.statedEdge ?? .normal)
        defer { client.request = ClientRequest() }
        let samples = Samples()
        client.onSample = { samples.add($0.chip) }
        do {
            return try takingTerminal { () throws(CommandError) -> Outcome in
                if asking, let rival { try checkLid(samples, of: sensor, against: rival) }
                let (toPicture, topEdge) = try takePoses(samples, of: sensor, picture: picture)
                let toPanel = toPicture.forPanel(underPictureAt: topEdge)
                guard asking else { return .confirmed(toPanel) }
                return try confirm(toPicture, with: samples) ? .confirmed(toPanel) : .unanswered(toPanel)
            }
        } catch {
            guard let interruption else { throw error }
            return .interrupted(interruption)
        }
    }

    /// Claims the samples, and restricts the screen to one edge, so that the sensor cannot turn it.
    private func holdScreen(at edge: SensorOrientation) throws(CommandError) -> SensorClient {
        let wanted = InterfaceOrientation(edge, panel: try daemon.status().panel)
        let client = try acquire(
            ClientRequest(
                claims: [.samples], restriction: .init(edges: [edge]),
                reason: "Calibrating the accelerometer"))
        guard client.state.rotation?.supported != .init(wanted) else { return client }
        // This restriction is the latest, so it wins over those of apps.
        let position = edge == .normal ? "unrotated" : "at \(edge.rawValue)"
        throw .failed(
            "cannot hold the picture \(position) (\(wanted.rawValue)), because the configuration does not allow it. "
                + "See DefaultOrientations= under [Rotation].")
    }

    /// Waits for the sensor to move while only the lid does. The poses cannot tell which half it is in,
    /// since an open laptop turns as one body.
    private func checkLid(_ samples: Samples, of sensor: SensorReport, against rival: SensorReport)
        throws(CommandError)
    {
        let refusal =
            "\(sensor.title) did not move with the screen, so it is in the keyboard. Nothing was changed. "
            + "\(rival.howToChoose) Then run this again."
        try wait(atMost: Self.lidTimeout, orElse: refusal) { [daemon] key in
            if key == "n" || key == "N" { daemon.fail(.failed(refusal)) }
        } until: {
            if samples.calibration.isBegun { return true }
            show(CalibrationPage(checkingLid: sensor, against: rival, hasSample: samples.latest != nil))
            return false
        }
        samples.calibration = Calibration()
        // A hub sends nothing more until it is moved again.
        if let latest = samples.latest { samples.add(latest) }
    }

    /// The matrix into the picture's axes, and the edge of the panel at which the picture's top was throughout.
    private func takePoses(_ samples: Samples, of sensor: SensorReport, picture: Picture) throws(CommandError)
        -> (matrix: MountMatrix, topEdge: SensorOrientation)
    {
        var firstEdge: SensorOrientation?
        while true {
            let progress = try takePose(samples)
            guard try daemon.accelerometer().sysPath == sensor.sysPath else {
                throw .failed("another accelerometer has taken over. Nothing was changed. Try again.")
            }
            let edge = try picture.topEdge()
            guard edge == firstEdge ?? edge else {
                throw .failed(
                    "the picture turned between two poses. Nothing was changed. "
                        + "Lock the rotation in your desktop, and try again.")
            }
            firstEdge = edge
            if case .finished(let matrix) = progress { return (matrix, edge) }
        }
    }

    private func takePose(_ samples: Samples) throws(CommandError) -> Calibration.Progress {
        let step = samples.calibration.step
        var progress = Calibration.Progress.waiting(.noSample)
        try wait(orElse: Self.timeoutMessage(step: step, progress: progress)) { key in
            if key == "\n" { samples.calibration.begin(at: Uptime.now) }
        } until: { () throws(CommandError) in
            do {
                progress = try samples.calibration.advance(to: Uptime.now)
            } catch {
                throw .failed("\(error) Nothing was changed. Try again, and follow the arrow on the screen.")
            }
            guard case .waiting(let reason) = progress else { return true }
            show(CalibrationPage(step: step, waitingFor: reason))
            return false
        }
        return progress
    }

    private static func timeoutMessage(step: Int, progress: Calibration.Progress) -> String {
        let cause =
            progress == .waiting(.askew)
            ? "If the screen was straight, the chip sits at a slant, and needs a matrix written by hand."
            : "If you did turn the device, run 'uprightctl doctor': the sensor may be silent or frozen."
        return "step \(step + 1) was not done in \(stepTimeout.compact) seconds. \(cause)"
    }

    /// Returns false if standard input ends before an answer, and throws if the answer is no.
    private func confirm(_ matrix: MountMatrix, with samples: Samples) throws(CommandError) -> Bool {
        let answer = try askYesOrNo {
            CalibrationPage(confirming: samples.latest.map { Pose(nearestTo: matrix.apply(to: $0)) })
        }
        guard answer != false else {
            throw .failed("nothing was changed. Try again, and follow the arrow on the screen.")
        }
        return answer == true
    }
}
