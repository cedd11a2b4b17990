import Testing
import UprightFixtures
import UprightFuzzTargets
import UprightLinux

private let splinters: [[UInt8]] = [
    ",", ";", "\t", " ", "\n", "\"", "#", "=", "[", "]", "-", ".", "e", "0", "9", "e308", "nan", "\0",
    "\u{1B}",
    "\u{301}", "\u{FEFF}",
].map { Array($0.utf8) }

private func seeds(of target: FuzzTarget) throws -> [[UInt8]] {
    let folder = Repository.path("Tests/Fuzz/Seeds/\(target.rawValue)/")
    return try Files.names(in: folder).map { name in
        var bytes = [UInt8](repeating: 0, count: 4096)
        let count = try FileDescriptor(path: folder + name).read(into: &bytes)
        return Array(bytes.prefix(count))
    }
}

@Test(arguments: FuzzTarget.allCases)
func seedsAndTheirMutationsAreParsedSoundly(target: FuzzTarget) throws {
    var generator = SeededGenerator(seed: 1)
    let seeds = try seeds(of: target)
    try #require(!seeds.isEmpty)
    for seed in seeds {
        #expect(target.survives(seed))
        for _ in 0..<400 {
            var bytes = seed
            for _ in 0..<Int.random(in: 1...4, using: &generator) {
                let start = Int.random(in: 0...bytes.count, using: &generator)
                let end = min(bytes.count, start + .random(in: 0...2, using: &generator))
                let noise = [UInt8.random(in: 0...255, using: &generator)]
                bytes.replaceSubrange(
                    start..<end, with: (splinters + [[], noise]).randomElement(using: &generator) ?? [])
            }
            #expect(target.survives(bytes), "\(bytes)")
        }
    }
}
