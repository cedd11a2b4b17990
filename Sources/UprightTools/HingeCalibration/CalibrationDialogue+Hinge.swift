import OrientationCore
import UprightClient
import UprightCommandLine
import UprightLinux
import UprightProtocol
import UprightText

/// The steps that measure the hinge: the poses, and one fold and unfold.
extension CalibrationDialogue {
    /// Seconds for which each state of the check must last.
    private static let checkTime: Double = 1

    /// Measures both accelerometers, and checks the result before the daemon gets it.
    ///
    /// - Parameter swapFault: Why the two may not change places, if the screen follows the base's.
    func measureHinge(swapFault: CommandError?) throws(CommandError) -> HingeSolution {
        let client = try acquire(ClientRequest(claims: [.hingeSamples]))
        var poses = HingePoses()
        for pose in HingePose.allCases {
            announce(
                "Step \(pose.rawValue + 1) of \(HingePose.allCases.count): \(pose.name)", pose.instruction)
            if pose == .upright {
                _ = try ask("Then press Enter. Each step ends when the machine has been still for a moment.")
                client.onHingeSample = { poses.add([$0.lidChip, $0.baseChip], at: Uptime.now) }
            }
            let cause = "If you did move it, run 'uprightctl doctor': a sensor may be frozen."
            try wait(orElse: Self.timeoutMessage(cause: cause)) { poses.advance(to: Uptime.now) }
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
        try check { (estimator.isTabletMode, estimator.angle) }
        return solution
    }

    /// Checks a sensor that gives the angle itself, and so needs no poses.
    func checkHingeSensor() throws(CommandError) {
        let client = try acquire(ClientRequest(claims: [.hinge]))
        try check { (client.state.hinge.isTabletMode, client.state.hinge.angle.map(Double.init)) }
    }

    private func check(_ state: @escaping () -> (isTabletMode: Bool, angle: Double?)) throws(CommandError) {
        let steps: [(name: String, instruction: String, angles: ClosedRange<Double>)] = [
            ("open", "Put it on the table as for typing.", 60...160),
            ("folded", "Fold the screen right back, as a tablet or a tent.", 240...360),
            ("open again", "Unfold it, and put it down as for typing.", 60...160),
        ]
        for (index, step) in steps.enumerated() {
            announce("Check \(index + 1) of \(steps.count): \(step.name)", step.instruction)
            var since = Uptime.awake
            let reading = { state().angle.map { "The hinge reads \(Int($0))°." } ?? "The angle is unknown." }
            try wait(orElse: Self.timeoutMessage(cause: reading())) {
                let (isTabletMode, angle) = state()
                let isRight = isTabletMode == (index == 1) && angle.map(step.angles.contains) == true
                if !isRight { since = Uptime.awake }
                return Uptime.awake - since >= Self.checkTime
            }
        }
    }

    private static func timeoutMessage(cause: String) -> String {
        "that was not done in \(stepTimeout.compact) seconds. Nothing was changed. \(cause)"
    }
}
