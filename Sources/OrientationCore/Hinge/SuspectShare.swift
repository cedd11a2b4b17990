/// Tells failed sensors from a knock: they have failed when most of the last second's measurements were suspect.
struct SuspectShare: Sendable {
    /// Seconds over which the share is taken.
    private static let memory: Double = 1
    /// The shares at which failed sensors are trusted again, and at which they have failed.
    private static let limits: (low: Double, high: Double) = (0.2, 0.6)
    /// The most that excused measurements add up to. It leaves two readings' grace if the excuse lapses.
    private static let excusedLimit: Double = 0.5
    /// The most seconds that one measurement stands for, until they have failed. One knock must not count for a
    /// whole slow interval, and the readings that follow it are fast.
    static let longestSpan: Double = 0.16

    private(set) var hasFailed: Bool = false
    private var share: Double = 0

    /// - Parameter isExcused: Whether the suspect measurements have another cause. They still count, nearly up to
    ///   the limit, so that a failure is declared soon after the excuse ends.
    mutating func add(isSuspect: Bool, isExcused: Bool, after elapsed: Double) {
        let span = hasFailed ? elapsed : min(elapsed, Self.longestSpan)
        share += ((isSuspect ? 1 : 0) - share) * min(span / Self.memory, 1)
        if isExcused { share = min(share, Self.excusedLimit) }
        hasFailed = share > (hasFailed ? Self.limits.low : Self.limits.high)
    }
}
