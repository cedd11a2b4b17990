import UprightText

/// Brings headings into 0 to 360 degrees, and hides their jitter.
struct HeadingInterpreter: Interpreter {
    static let rate: Double = 4
    /// Degrees. No compass in a laptop or a phone is truer than this.
    private static let deadBand: Double = 0.5

    private let interval: Double
    private var heading: Double?

    init(interval: Double) {
        self.interval = interval
    }

    func nextSampleTime(after time: Double) -> Double {
        time + interval
    }

    mutating func add(_ value: Double, at time: Double) throws(ReadFailure) -> Reading? {
        guard abs(value) <= 720 else { throw ReadFailure("\(value.compact) is no heading") }
        let degrees = (0..<360).contains(value) ? value : (value + 720).truncatingRemainder(dividingBy: 360)
        if let heading, abs((degrees - heading).remainder(dividingBy: 360)) < Self.deadBand { return nil }
        heading = degrees
        return .heading(degrees)
    }
}
