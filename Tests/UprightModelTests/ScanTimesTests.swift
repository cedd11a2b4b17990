import OrientationCore
import Testing

@testable import UprightModel

private let stampCases: [([Double?], [Double])] = [
    ([500, 500.125, 500.5], [10.5, 10.625, 11]), ([nil, nil], [10.5, 11]), ([7], [11]),
    // A clock that stands still, goes back, or jumps.
    ([0, 0], [10.5, 11]), ([9, 3], [10.5, 11]), ([0, 3600], [10.5, 11]),
]

@Test(arguments: stampCases)
func scansKeepTheirSpacingAndEndAtTheDrain(stamps: [Double?], expected: [Double]) {
    let scans = stamps.map { Scan(.zero, stamp: $0.map(Duration.init(seconds:))) }
    let times = ScanTimes(of: scans, in: Instant(seconds: 10)...Instant(seconds: 11))
    #expect(stamps.indices.map { times[$0].seconds } == expected)
}
