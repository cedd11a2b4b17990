import OrientationCore
import UprightLinux

/// The test sensors `FAKE_LIGHT_SENSOR` and `FAKE_COMPASS`: 0, 1, 2... lux and 10, 20, 30... degrees.
final class CountingSource: SampleSource {
    /// Seconds between readings.
    static let interval: Double = 1

    /// The count goes on from one claim to the next.
    private static let counts: Locked<[SensorKind: Int]> = Locked([:])

    private let kind: SensorKind

    init(kind: SensorKind) {
        self.kind = kind
    }

    func read(at time: Double) -> Double? {
        let count = Self.counts.withLock { counts in
            counts[kind, default: 0] += 1
            return counts[kind, default: 0]
        }
        return Double(kind == .compass ? count * 10 % 360 : count - 1)
    }
}
