import Glibc
import UprightSimulation

let usage: String = """
    usage: simulate FIRST[-LAST] [--minutes N] [--verbose]

    Runs the engine and the readers through a random script for each seed, and prints each that fails, shrunk.
    --verbose also prints the daemon's log for the shrunk script.
    """

func replay(_ script: Script) {
    let world = World(script.machine)
    world.onLog = { [unowned world] in print("  \(world.now.seconds) \($0)") }
    try? script.steps.forEach { step in
        print("  \(world.now.seconds) \(step)")
        try world.take(step)
    }
}

let arguments: [String] = Array(CommandLine.arguments.dropFirst())
let bounds: [UInt64] = arguments.first?.split(separator: "-").compactMap { UInt64($0) } ?? []
let length: String = arguments.drop { $0 != "--minutes" }.dropFirst().first ?? "15"
guard let first = bounds.first, let last = bounds.last, first <= last, let minutes = Double(length) else {
    print(usage)
    exit(2)
}

var failures: Int = 0
for seed in first...last {
    let script = Script(seed: seed, seconds: minutes * 60)
    guard let violation = script.run() else { continue }
    failures += 1
    let shrunk = script.shrunk(keeping: violation.invariant)
    print("Seed \(seed): \(shrunk.run() ?? violation)\n\(shrunk)")
    if arguments.contains("--verbose") { replay(shrunk) }
}
print("\(Int(last - first) + 1 - failures) of \(last - first + 1) seeds passed.")
exit(failures == 0 ? 0 : 1)
