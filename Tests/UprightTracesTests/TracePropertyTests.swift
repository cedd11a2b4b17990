import OrientationCore
import Testing
import UprightFixtures
import UprightTraces

struct TracePropertyTests {
    @Test(arguments: 0..<100 as Range<UInt64>)
    func samplesSurviveAnyDialect(seed: UInt64) throws {
        var generator = SeededGenerator(seed: seed)
        let separator = [",", ";", "\t", "|", " ; "][Int(seed % 5)]
        let quote = Bool.random(using: &generator) ? "\"" : ""
        let hasCommas = Bool.random(using: &generator) && (separator != "," || !quote.isEmpty)
        let order = (0..<5).shuffled(using: &generator)
        func line(_ fields: [String]) -> String {
            order.map { quote + fields[$0] + quote }.joined(separator: separator)
        }

        var parser = TraceParser()
        #expect(try parser.record(from: line(["t", "x", "y", "z", "note"])) == nil)
        for step in 0..<20 {
            let values = [Double(step) / 7] + (0..<3).map { _ in .random(in: -2e4...2e4, using: &generator) }
            let fields = values.map { String(String($0).map { $0 == "." && hasCommas ? "," : $0 }) }
            let acceleration = Vector(x: values[1], y: values[2], z: values[3])
            let sample = try parser.record(from: line(fields + ["some words"]))?.sample
            #expect(sample == Sample(time: values[0], acceleration: acceleration))
        }
        try parser.finish()
    }

    @Test(arguments: 0..<20 as Range<UInt64>)
    func damagedTextGivesFiniteOrderedSamplesOrAPrintableError(seed: UInt64) {
        var generator = SeededGenerator(seed: seed)
        let debris = Array("\",;\t\n #.-e9(\0\u{1B}\u{2212}\u{301}\u{FFFD}tx".unicodeScalars)
        for _ in 0..<50 {
            var text = Array("t (s),x,y,z\n0,0.5,-9.75,1\n0.02,1e3,0,-2\n1,2,3,4\n".unicodeScalars)
            for _ in 0..<3 {
                let place = Int.random(in: text.indices, using: &generator)
                text[place] = debris[.random(in: debris.indices, using: &generator)]
            }
            var parser = TraceParser()
            var lastTime = -Double.infinity
            do throws(TraceError.Cause) {
                for line in text.split(separator: "\n") {
                    guard let sample = try parser.record(from: String(String.UnicodeScalarView(line)))?.sample
                    else {
                        continue
                    }
                    #expect(sample.time >= lastTime && sample.acceleration.length.isFinite)
                    lastTime = sample.time
                }
                try parser.finish()
                #expect(lastTime.isFinite)
            } catch {
                #expect(error.description.unicodeScalars.allSatisfy { $0 >= " " })
            }
        }
    }
}
