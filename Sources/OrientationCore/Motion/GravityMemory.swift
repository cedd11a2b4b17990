/// Rejects first samples far above the gravity of the last claim, since a new classifier accepts any size.
package struct GravityMemory: Sendable {
    private let size: Double
    private var firstTime: Double?

    package init(size: Double) { self.size = size }

    /// False for a sample beyond any chip's range, until that has gone on for longer than a passing fault.
    package mutating func admits(_ sample: Sample) -> Bool {
        let start = firstTime ?? sample.time
        firstTime = start
        return sample.acceleration.length <= size * Tuning.fullScale
            || sample.time - start >= Tuning.faultTimeout
    }
}
