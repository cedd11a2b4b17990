/// A machine, and what happens to it.
package struct Script: Sendable, CustomStringConvertible {
    /// The claims of a desktop and the tablet-mode switch, and time for their first readings.
    package static let login: [Step] = [
        .claim(.desktop, .accelerometer), .claim(.desktop, .light), .claim(.desktop, .proximity),
        .claim(.tabletSwitch, .hinge), .wait(3),
    ]

    package var machine: Machine
    package var steps: [Step]

    package init(_ machine: Machine, _ steps: [Step]) {
        self.machine = machine
        self.steps = steps
    }

    /// As it is written in a test.
    package var description: String {
        "Script(\(machine), [\n" + steps.map { "    \($0),\n" }.joined() + "])"
    }

    /// Runs the real engine and readers through it, and returns the first invariant that does not hold.
    package func run() -> Violation? {
        let world = World(machine)
        do {
            for step in steps { try world.take(step) }
            return nil
        } catch {
            return error
        }
    }

    /// A script from which no step, and no part of the machine, can be taken without losing this kind of violation.
    package func shrunk(keeping invariant: Invariant) -> Script {
        var best = self
        func adopt(_ edit: (inout Script) -> Void) -> Bool {
            var candidate = best
            edit(&candidate)
            guard candidate.run()?.invariant == invariant else { return false }
            best = candidate
            return true
        }
        var count = steps.count
        while count > 0 {
            let before = best.steps.count
            for start in stride(from: before - count, through: 0, by: -count) {
                _ = adopt { $0.steps.removeSubrange(start..<start + count) }
            }
            // Taking one step out can free another that was tried before it.
            count = count == 1 && best.steps.count < before ? 1 : count / 2
        }
        for part in Part.allCases where best.machine.parts[part] != nil {
            _ = adopt { $0.machine.parts[part] = nil }
        }
        return best
    }
}
