import OrientationCore
import UprightClient
import UprightCommandLine
import UprightLinux
import UprightProtocol
import UprightText

/// Leads the owner through the poses, and through one fold and unfold. It changes nothing.
final class HingeDialogue {
    /// Seconds for one step. After that the owner has left, or a sensor is stuck.
    private static let stepTimeout: Double = 180
    /// Seconds between looks at the clock.
    private static let tick: Double = 0.1
    /// Seconds for which each state of the check must last.
    private static let checkTime: Double = 1

    private let daemon: DaemonConnection

    init(_ daemon: DaemonConnection) {
        self.daemon = daemon
    }

    /// Measures both accelerometers, and checks the result before the daemon gets it.
    ///
    /// - Parameter swapFault: Why the two may not change places, if the screen follows the base's.
    func calibrate(swapFault: CommandError?) throws(CommandError) -> HingeSolution {
        let client = try acquire(.hingeSamples)
        var poses = HingePoses()
        for pose in HingePose.allCases {
            show("Step \(pose.rawValue + 1) of \(HingePose.allCases.count): \(pose.name)", pose.instruction)
            if pose == .upright {
                _ = try ask("Then press Enter. Each step ends when the machine has been still for a moment.")
                client.onHingeSample = { poses.add([$0.lidChip, $0.baseChip], at: Uptime.now) }
            }
            try wait(orElse: "If you did move it, run 'uprightctl doctor': a sensor may be frozen.") {
                poses.advance(to: Uptime.now)
            }
        }
        let solution: HingeSolution
        do {
            solution = try HingeSolution(first: poses.readings[0], second: poses.readings[1])
        } catch {
            throw .failed("\(error) Nothing was changed. Try again.")
        }
        if solution.isSwapped, let swapFault { throw swapFault }
        var estimator = HingeEstimator()
        client.onHingeSample = { sample in
            let chips =
                solution.isSwapped ? [sample.baseChip, sample.lidChip] : [sample.lidChip, sample.baseChip]
            estimator.add(
                lid: Sample(time: sample.time, acceleration: solution.lid.apply(to: chips[0])))
            estimator.add(
                base: Sample(time: sample.time, acceleration: solution.base.apply(to: chips[1])))
        }
        try withExtendedLifetime(client) {
            Result { () throws(CommandError) in try check { (estimator.isTabletMode, estimator.angle) } }
        }.get()
        return solution
    }

    /// Checks a sensor that gives the angle itself, and so needs no poses.
    func checkHingeSensor() throws(CommandError) {
        let client = try acquire(.hinge)
        try check { (client.state.hinge.isTabletMode, client.state.hinge.angle.map(Double.init)) }
    }

    /// The next line of standard input. Folding presses keys, and those are no answer.
    func ask(_ question: String) throws(CommandError) -> String {
        Terminal.discardKeys()
        Output.line(Output.fitted(question, margin: 0))
        var (line, isOver) = ("", false)
        let keys = daemon.loop.watchKeys { key in
            if let key, key != "\n" { line.unicodeScalars.append(key) } else { isOver = true }
        }
        defer { keys.cancel() }
        try daemon.run { isOver }
        return line.trimmed
    }

    private func acquire(_ claim: Claim) throws(CommandError) -> SensorClient {
        try daemon.acquire(ClientRequest(claims: [claim])) { [daemon] old, new in
            if old.owner != nil, new.owner != old.owner {
                daemon.fail(.failed("the daemon stopped. Nothing was changed. Try again."))
            }
        }
    }

    private func check(_ state: @escaping () -> (isTabletMode: Bool, angle: Double?)) throws(CommandError) {
        let steps: [(name: String, instruction: String, angles: ClosedRange<Double>)] = [
            ("open", "Put it on the table as for typing.", 60...160),
            ("folded", "Fold the screen right back, as a tablet or a tent.", 240...360),
            ("open again", "Unfold it, and put it down as for typing.", 60...160),
        ]
        for (index, step) in steps.enumerated() {
            show("Check \(index + 1) of \(steps.count): \(step.name)", step.instruction)
            var since = Uptime.awake
            let reading = { state().angle.map { "The hinge reads \(Int($0))°." } ?? "The angle is unknown." }
            try wait(orElse: reading()) {
                let (isTabletMode, angle) = state()
                let isRight = isTabletMode == (index == 1) && angle.map(step.angles.contains) == true
                if !isRight { since = Uptime.awake }
                return Uptime.awake - since >= Self.checkTime
            }
        }
    }

    private func wait(orElse cause: @autoclosure () -> String, until isDone: () -> Bool) throws(CommandError)
    {
        let deadline = Uptime.awake + Self.stepTimeout
        while !isDone() {
            guard Uptime.awake < deadline else {
                throw .failed(
                    "that was not done in \(Self.stepTimeout.compact) seconds. Nothing was changed. \(cause())"
                )
            }
            try daemon.run(for: Self.tick)
        }
    }

    /// With a bell, since the screen is hard to see in some poses.
    private func show(_ title: String, _ instruction: String) {
        Output.line((Terminal.canDraw ? "\u{7}\n" : "\n") + title.styled(.bold))
        Output.line(Output.fitted(instruction, margin: 0))
    }
}
