import OrientationCore
import UprightText

/// Filters light levels.
struct LightInterpreter: Interpreter {
    static let rate: Double = 2
    /// Some chips freeze when read faster than twice a second.
    static let interval: Double = 0.52
    /// Direct sunlight is about 100,000 lux. An offset can leave darkness just under zero.
    private static let possible: ClosedRange<Double> = -1...10_000_000

    var filter: LightFilter
    let interval: Double

    var isSettled: Bool { filter.isSettled }

    func nextSampleTime(after time: Double) -> Double {
        time + interval
    }

    mutating func add(_ value: Double, at time: Double) throws(ReadFailure) -> Reading? {
        guard Self.possible.contains(value) else { throw ReadFailure("\(value.compact) is no light level") }
        return filter.add(max(0, value), at: time).map(Reading.light)
    }
}
