import Testing
import UprightModel

struct InstantTests {
    @Test func aDecimalTimeComesBackAsItWentIn() {
        let times = (0..<100_000).map { Double($0) / 100 }
        #expect(times.filter { Instant(seconds: $0).seconds != $0 } == [])
    }
}
