import Testing
import UprightFixtures
import UprightSimulation

struct SimulationTests {
    @Test(arguments: 1...12 as ClosedRange<UInt64>)
    func everyInvariantHolds(seed: UInt64) {
        let violation = Script(seed: seed, seconds: 300).run()
        #expect(violation == nil, "make simulate SEEDS=\(seed) SIMULATE_FLAGS='--minutes 5'")
    }

    @Test(arguments: [Build.noisy, .quiet, .streaming, .hub], [Stance.tent, .upright, .leftUp, .flat])
    func aFoldedMachineStaysATabletWhileShaken(build: Build, stance: Stance) throws {
        let world = World(Machine([.lid: build, .base: build]))
        var modes: [String] = []
        world.onLog = { if "\($0)".contains("tablet") { modes.append("\($0)") } }
        let steps: [Step] = [.move(stance, seconds: 2), .wait(6), .shake(seconds: 20), .wait(25)]
        for step in Script.login + steps { try world.take(step) }
        #expect(modes.count == 1)
    }

    @Test func aSeedGivesTheSameLogEachTime() throws {
        func log() throws -> [String] {
            let script = Script(seed: 99, seconds: 120)
            let world = World(script.machine)
            var lines: [String] = []
            world.onLog = { [unowned world] in lines.append("\(world.now) \($0)") }
            for step in script.steps { try world.take(step) }
            return lines
        }
        #expect(try log() == log())
        #expect(try log().count > 20)
    }

    @Test func aFailureShrinksToTheStepsThatCauseIt() {
        let cause: [Step] = [.polkitTakes(60), .claim(.app, .light), .wait(20)]
        let noise: [Step] = [.move(.tent, seconds: 1), .set(.light, to: 3), .inspect(.stranger), .wait(1)]
        let script = Script(Machine([.lid: .noisy, .light: .quiet]), cause.flatMap { noise + [$0] })
        #expect(script.run()?.invariant == .replies)
        #expect(script.shrunk(keeping: .replies).description == Script(Machine([:]), cause).description)
    }

    @Test(arguments: ["Sources/OrientationCore", "Sources/UprightEngine", "Sources/UprightModel"])
    func theStateMachinesReadNoClock(folder: String) throws {
        let lines = try Repository.files(below: folder).flatMap(Repository.lines)
        let clocks = ["clock_gettime", "Clock(", "Clock.", " .now", "Instant.now", "EventLoop", "Log."]
        #expect(lines.count > 1000)
        #expect(lines.filter { clocks.contains(where: $0.contains) } == [])
    }
}
