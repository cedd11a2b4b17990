/// Compares raw values with a threshold.
struct ProximityInterpreter: Interpreter {
    /// The screen must go dark within 200 ms of reaching the ear.
    static let rate: Double = 10
    /// Far again under this share of the threshold, so that noise cannot make the screen flicker.
    private static let release: Double = 0.9

    private let threshold: Double
    private var isNear: Bool?

    init(threshold: Double) {
        self.threshold = threshold
    }

    func nextSampleTime(after time: Double) -> Double {
        time + 1 / Self.rate
    }

    /// "Near" keeps a phone's screen black.
    mutating func giveUp() -> Reading? {
        isNear == true ? add(0, at: 0) : nil
    }

    mutating func add(_ value: Double, at time: Double) -> Reading? {
        let near = value >= threshold * (isNear == true ? Self.release : 1)
        defer { isNear = near }
        return near == isNear ? nil : .proximity(isNear: near)
    }
}
