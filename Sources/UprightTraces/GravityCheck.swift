import OrientationCore

/// Finds out, in constant memory, whether readings are too small to include gravity.
///
/// A device that is not falling is held up with 1 g on average, however it is turned or shaken. So its readings'
/// mean length is at least 1 g, and hard movement only adds to that.
struct GravityCheck {
    /// The share of gravity under which the mean length is too small. It leaves room for a chip's offset.
    private static let leastShare: Double = 0.5

    private let gravity: Double
    private var sumOfLengths: Double = 0
    private var count: Double = 0

    /// - Parameter unit: Nil if it is not known. No unit in use is larger than g.
    init(unit: AccelerationUnit?) {
        gravity = (unit ?? .g).rawValue
    }

    var warning: TraceWarning? {
        sumOfLengths < count * gravity * Self.leastShare ? .noGravity : nil
    }

    mutating func add(_ reading: Vector) {
        // All zeros are a failed read, which the replay reports.
        guard reading.length > 0 else { return }
        sumOfLengths += reading.length
        count += 1
    }
}
