import OrientationCore

/// Decides when an accelerometer that streams is polled instead.
///
/// A running buffer costs an interrupt and several transfers for each scan, though a device at rest is read about
/// once a second. Quick raw files follow a turn as soon as the buffer does, so they are then kept in motion too.
///
///                ─────────── samples are wanted rarely ───────────►
///     streaming                                                      polled ── slow at any rate ──► streamingSlowly
///                ◄── reads are too slow for a movement, or stale ───
struct StreamRest: Sendable {
    private enum State {
        case streaming(atLeastUntil: Instant)
        /// With whether the scans showed noise, the last value, and how often that has been repeated.
        case polled(isNoisy: Bool, last: Vector?, repeats: Int)
        /// Polling this chip is slow and takes many transfers. So it streams for good, no faster than is needed.
        case streamingSlowly
    }

    /// A chip whose scans all differ does not repeat a value so often by chance.
    private static let staleRepeats: Int = 3
    /// How long the buffer runs at least, so that a short pause in a movement does not switch it off.
    private static let shortestStream: Duration = .seconds(3)
    /// The same, after the raw files have failed or seemed stale.
    private static let streamAfterFault: Duration = .seconds(600)

    private var state: State = .streaming(atLeastUntil: .distantPast)

    var isPolled: Bool {
        if case .polled = state { true } else { false }
    }

    var slowsChip: Bool {
        if case .streamingSlowly = state { true } else { false }
    }

    /// Takes the scans of one drain, and returns whether to switch the buffer off.
    ///
    /// - Parameter areFilesProven: Whether the raw files are known to follow the chip. If not, only a chip with
    ///   noise is polled, since its files would soon be found stale.
    mutating func begins(after scans: [SensorSample], areFilesProven: Bool, pace: ReadPace, at now: Instant)
        -> Bool
    {
        guard case .streaming(let end) = state, now >= end, pace == .resting else { return false }
        let changes = zip(scans, scans.dropFirst()).count { $0.value != $1.value }
        let isNoisy = changes > scans.count * 3 / 4
        guard areFilesProven || isNoisy else { return false }
        state = .polled(isNoisy: isNoisy, last: nil, repeats: 0)
        return true
    }

    /// Takes a polled value, and returns whether to switch the buffer on again.
    mutating func ends(after value: Vector, cost: ReadCost, pace: ReadPace, at now: Instant) -> Bool {
        guard case .polled(let isNoisy, let last, let earlierRepeats) = state else { return false }
        let repeats = value != last ? 0 : earlierRepeats + (pace == .fast ? 0 : 1)
        if isNoisy, repeats >= Self.staleRepeats {
            noteFault(at: now)
        } else if cost.isSlowAtAnyRate {
            state = .streamingSlowly
        } else if cost.isSlow, pace != .resting {
            state = .streaming(atLeastUntil: now + Self.shortestStream)
        } else {
            state = .polled(isNoisy: isNoisy, last: value, repeats: repeats)
        }
        return !isPolled
    }

    /// Notes that the raw files cannot stand in for the buffer.
    mutating func noteFault(at now: Instant) {
        state = .streaming(atLeastUntil: now + Self.streamAfterFault)
    }

    /// Notes that the sensor was closed. It is opened with its buffer again.
    mutating func noteClosing() {
        if isPolled { state = .streaming(atLeastUntil: .distantPast) }
    }
}
