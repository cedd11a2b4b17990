/// Measures how long an accelerometer's raw files take to read, and finds out whether a high rate shortens that.
///
/// Some drivers switch the chip on for each axis, and sleep for several of its periods. A high rate then makes a
/// read quicker, and the chip is on for less time. Any other chip would only draw more current.
///
///                 slow reads                     they are much quicker
///     measuring ─────────────► tryingHighRate ─────────────────────────► highRatePays
///         └─ a quick read ──► usualRateWillDo ◄── they are not ──┴── and are very slow ──► slowAtAnyRate
struct ReadCost: Sendable {
    private enum State {
        case measuring
        /// With the cost at the usual rate.
        case tryingHighRate(Duration)
        case highRatePays
        case usualRateWillDo
        case slowAtAnyRate
    }

    /// In hertz. Ten periods fit between two reads of a turn. Above it, some chips lose resolution.
    private static let highRate: Double = 400
    /// Half the time between two reads of a turn.
    private static let quickRead: Duration = .milliseconds(20)
    /// With slower reads, a movement is not seen within a tenth of a second.
    private static let slowRead: Duration = .milliseconds(60)
    /// A driver that sleeps for the chip's periods takes longer than this even at the high rate.
    private static let sleeplessRead: Duration = .milliseconds(5)
    /// A chip's first read can be slow, and so can any on a busy machine. So the quickest of this many counts.
    private static let readsPerRound: Int = 3
    /// Switching a chip on and off for each axis takes up to five times the transfers, so at rest it is read more
    /// rarely. The classifier would take a chip for a quiet one after 1.25 s.
    private static let switchedRestInterval: Duration = .milliseconds(1100)
    /// A buffer's scans confirm a turn at once, and raw files take another read. Reading them this often at rest
    /// makes up for that.
    private static let streamerRestInterval: Duration = .milliseconds(750)
    /// A driver that takes a tenth of a second for each axis, at any rate, waits for the chip to measure it.
    static let waitingRead: Duration = .milliseconds(300)

    /// The time that a read takes, as of the last round.
    private var duration: Duration = .zero

    private var state: State
    private var hasMeasuredTwice: Bool = false
    private var reads: Int = 0
    private var quickest: Duration = .forever

    /// A hub keeps its chip running, and its reads take as long as its firmware does.
    init(quirks: Quirks) {
        state = quirks.contains(.echoesRawReads) ? .usualRateWillDo : .measuring
    }

    /// The rate in hertz at which to poll the chip, if the usual one will not do.
    var rate: Double? {
        switch state {
        case .tryingHighRate, .highRatePays: Self.highRate
        case .measuring, .usualRateWillDo, .slowAtAnyRate: nil
        }
    }

    /// Whether reads are too slow to follow a movement.
    var isSlow: Bool { duration > Self.slowRead }

    /// Whether a high rate has been tried, and has left them so.
    var isSlowAtAnyRate: Bool {
        if case .slowAtAnyRate = state { true } else { false }
    }

    /// Whether each axis of a read is a new measurement.
    var waitsForEachAxis: Bool { isSlowAtAnyRate && duration >= Self.waitingRead }

    /// The time from the end of one read to the start of the next.
    ///
    /// - Parameter replacesStream: Whether the chip is polled in place of its buffer.
    func pause(estimator: Demand, samples: Demand, replacesStream: Bool) -> Duration {
        var interval = estimator.interval
        let isResting = ReadPace(estimator: estimator, samples: samples) == .resting
        if isResting {
            if case .highRatePays = state {
                interval = max(interval, Self.switchedRestInterval)
            } else if replacesStream {
                interval = min(interval, Self.streamerRestInterval)
            }
        }
        interval = min(interval, samples.interval)
        // A read starts early by the time that it takes, but the bus is left free for a part of each interval.
        // A driver that waits for each axis leaves it free by itself, and in motion has no time to lose.
        let leastPause = waitsForEachAxis && !isResting ? .zero : Duration(seconds: interval.seconds / 4)
        return max(interval - duration, leastPause)
    }

    /// Takes the time of one read of all axes.
    mutating func add(_ read: Duration) {
        reads += 1
        quickest = min(quickest, read)
        guard reads == Self.readsPerRound else { return }
        duration = exchange(&quickest, with: .forever)
        reads = 0
        switch state {
        case .measuring:
            state = duration > Self.quickRead ? .tryingHighRate(duration) : .usualRateWillDo
        case .tryingHighRate where duration < Self.sleeplessRead && !hasMeasuredTwice:
            // The slow reads may have been those of a busy machine.
            hasMeasuredTwice = true
            state = .measuring
        case .tryingHighRate(let before) where duration < before * 2 / 3:
            state = .highRatePays
        case .tryingHighRate:
            state = isSlow ? .slowAtAnyRate : .usualRateWillDo
        case .slowAtAnyRate where !isSlow:
            state = .usualRateWillDo
        case .highRatePays, .usualRateWillDo, .slowAtAnyRate:
            break
        }
    }
}
