import OrientationCore
import UprightEngine
import UprightFixtures

extension Script {
    /// A random machine, and about so many seconds of its life.
    package init(seed: UInt64, seconds: Double = 900) {
        var writer = ScriptWriter(seed: seed)
        let machine = writer.machine()
        var steps = Script.login
        while writer.elapsed < seconds { steps += writer.episode(on: machine) }
        let mending = Part.allCases.filter { machine.parts[$0] != nil }.flatMap {
            [Step.heal($0), .plug($0)]
        }
        self.init(machine, steps + mending + [.move(.typing, seconds: 2), .wait(40)])
    }
}

private struct ScriptWriter {
    private(set) var elapsed: Double = 0
    private var random: SeededGenerator

    init(seed: UInt64) {
        random = SeededGenerator(seed: seed)
    }

    mutating func machine() -> Machine {
        var parts: [Part: Build] = [
            .lid: pick(Build.allCases), .light: pick([.quiet, .hub]), .proximity: .quiet,
            .compass: pick([.quiet, .hub]),
        ]
        let second = pick([Part.base, .base, .base, .hinge, nil])
        if second == .base { parts[.base] = pick([.noisy, .quiet, .sleeping, .streaming, .hub]) }
        if second == .hinge { parts[.hinge] = .quiet }
        return Machine(parts, hasLogind: pick([true, true, true, true, false]))
    }

    /// A few steps, and then a pause: none, short enough to race, or long enough for all to settle.
    mutating func episode(on machine: Machine) -> [Step] {
        let steps: [Step] =
            switch Int.random(in: 0..<21, using: &random) {
            case 0..<6: [.move(stance(), seconds: pick([0.6, 1, 2, 3]))]
            case 6: [change()]
            case 7..<12: trouble(on: machine)
            case 12..<15: [upheaval()]
            case 15: [.shake(seconds: pick([1, 4, 12]))]
            default: (0..<pick([1, 2, 5])).map { _ in call() }
            }
        let pause = pick([0, 0.02, 0.3, 1, 2.5, 6, 6, 14, 30])
        elapsed += pause
        return steps + (pause > 0 ? [.wait(pause)] : [])
    }

    private mutating func stance() -> Stance { pick(Stance.allCases + [.typing, .typing, .typing]) }

    private mutating func change() -> Step {
        pick([
            .set(.light, to: pick([0, 3, 40, 200, 5000])), .set(.proximity, to: pick([0, 250])),
            .set(.compass, to: pick([0, 35, 181, 355])),
        ])
    }

    private mutating func trouble(on machine: Machine) -> [Step] {
        let parts = ([.lid, .lid, .base, .base] + Part.allCases).filter { machine.parts[$0] != nil }
        let part = pick(parts)
        let build = machine.parts[part]
        var faults: [Fault] = [.errors, .hanging, .mute]
        if part.kind == .accelerometer {
            faults += [.frozen, .frozen, .frozenAxis(pick([0, 1, 2])), .zeros, .garbage]
        }
        if build?.methods.contains(.buffer) == true { faults.append(.silentBuffer) }
        if build == .hub, part.kind == .accelerometer { faults += [.nonsenseBuffer, .staleFiles] }
        switch Int.random(in: 0..<10, using: &random) {
        case 0..<4: return [.fault(part, pick(faults))]
        case 4:
            // Both halves of a convertible often hang on one hub, and then fail together.
            let fault = pick([Fault.mute, .frozen, .zeros])
            return [.fault(.lid, fault), .fault(.base, fault)]
        case 5: return [.unplug(part)] + pick([[], [.plug(part)]])
        default: return Part.allCases.filter(parts.contains).flatMap { [.heal($0), .plug($0)] }
        }
    }

    private mutating func upheaval() -> Step {
        pick([
            .sleep(pick([2, 30, 3600]), wakingIn: stance()), .stall(pick([5, 9, 30]), visiting: stance()),
            .restart,
            .switchTo(pick([.owner, .owner, .guest])), .switchTo(.owner), .logOut,
            .polkitTakes(pick([0.002, 0.05, 1.2])),
        ])
    }

    private mutating func call() -> Step {
        let program = pick(Program.allCases)
        let subject = pick([
            Subject.accelerometer, .rotation, .light, .proximity, .compass, .hinge, .attitude,
        ])
        let change = pick([
            LockChange.lock(nil), .lock(in: pick(SensorOrientation.allCases)), .unlock, .unlock, .unlock,
            .toggle(nil), .rotate(pick([.clockwise, .anticlockwise])),
        ])
        return pick([
            .claim(program, subject), .claim(program, subject), .release(program, subject),
            .claim(.desktop, .accelerometer), .claim(.tabletSwitch, .hinge), .lock(program, change),
            .lock(pick([.desktop, .app]), change),
            .restrict(pick([.app, .app, .desktop]), to: pick(SensorOrientation.allCases)),
            .inspect(program), .inspect(program), .quit(program), .quit(.app),
        ])
    }

    private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
        choices[Int.random(in: choices.indices, using: &random)]
    }
}
