/// Turns accelerometer samples into an orientation and a tilt, and says when it wants the next sample.
///
/// It does no I/O, reads no clock and allocates nothing, so a recording gives the same answers as a device.
///
/// 1. A sample equal to the last is set aside, until it has lasted so long that the chip must have measured again.
/// 2. The size of gravity is learnt, and each reading is divided by it: any unit will do.
/// 3. A short low-pass filter gives the direction of up, and where it is heading.
/// 4. An edge that is clearly uppermost becomes the candidate. A flat or diagonal device has none.
/// 5. The candidate is shown once it has lasted for a wait, which grows with each sign of an unintended turn.
///
/// Samples may come at any rate from 1 to 200 Hz. Reading at ``nextSampleTime`` costs the least.
public struct OrientationClassifier: Sendable {
    /// The samples a second that ``nextSampleTime`` asks for during a turn.
    package static let fastestRate: Double = 1 / Tuning.turnInterval

    /// Sizes whose squares and ratios all stay finite and above zero.
    private static let usableSizes: ClosedRange<Double> = 1e-60...1e60

    /// When the next sample is wanted, on the samples' clock. Before the first, it is minus infinity.
    public private(set) var nextSampleTime: Double = -.infinity

    private var chip: ChipTiming = ChipTiming()
    private var estimate: GravityEstimate = GravityEstimate()
    private var motion: MotionFilter = MotionFilter(reading: Vector(x: 0, y: 0, z: 1))
    private var turns: TurnDetector
    private var bands: TiltBands = TiltBands()
    private var sampling: SamplingPolicy = SamplingPolicy(pose: .zero)
    private var lastTime: Double = -.infinity
    /// Whether the last measurement was no failed read.
    private var wasUsed: Bool = false
    private var isUpKnown: Bool = false

    /// Creates a classifier that answers from its first sample.
    ///
    /// - Parameters:
    ///   - sensitivity: How long a turn must last before it is followed.
    ///   - orientation: What is shown already. It is kept if the device starts flat or on a diagonal.
    public init(sensitivity: Sensitivity = .balanced, orientation: SensorOrientation? = nil) {
        turns = TurnDetector(sensitivity: sensitivity, orientation: orientation)
    }

    /// - Parameter gravity: Its size at the last claim, by which a chip that wakes with nonsense is known.
    package init(sensitivity: Sensitivity, orientation: SensorOrientation?, gravity: Double?) {
        self.init(sensitivity: sensitivity, orientation: orientation)
        estimate = GravityEstimate(size: gravity)
    }

    /// The edge that is uppermost, or nil if the device has lain flat from the start.
    public var orientation: SensorOrientation? { turns.orientation }

    /// How far the screen leans, or nil before the first sample.
    public var tilt: Tilt? { bands.tilt }

    /// The size of gravity in the samples' unit, or nil before the first sample.
    public var gravity: Double? { estimate.size }

    /// Whether repeating the last sample could change neither ``orientation`` nor ``tilt``.
    ///
    /// For a sensor that reports only changes, repeat its last value at ``nextSampleTime`` until this is true.
    public var isSettled: Bool {
        !estimate.isInDoubt && !turns.isMeanPending
            && (!isUpKnown || (motion.isAtRest && !turns.isPending && !bands.isPending))
    }

    /// Takes the next sample. After a gap of seconds, or a step back in time, earlier motion is forgotten.
    ///
    /// A sample that equals the last is taken for the same measurement, so polling a slow chip does no harm.
    ///
    /// - Returns: False if it was ignored as a failed read: all zeros, not finite, or over 16 times gravity.
    @discardableResult
    public mutating func add(_ sample: Sample) -> Bool { add(sample, isMeasured: false) }

    /// - Parameters:
    ///   - isMeasured: The chip is known to have measured anew, even if the value is the same.
    ///   - isNewest: False if a later sample is at hand. A turn then waits for that one, which may take it back.
    @discardableResult
    package mutating func add(_ sample: Sample, isMeasured: Bool, isNewest: Bool = true) -> Bool {
        guard sample.time.isFinite else { return reject() }
        let isResuming = !(0...Tuning.gap).contains(sample.time - lastTime)
        if !Self.usableSizes.contains(sample.acceleration.length) {
            lastTime = sample.time
            wasUsed = reject()
        } else if chip.add(sample, isMeasured: isMeasured) || isResuming {
            wasUsed = measure(sample, after: isResuming ? nil : sample.time - lastTime, isNewest: isNewest)
            lastTime = sample.time
        }
        var interval =
            wasUsed ? sampling.interval(isTurnPending: turns.isPending, on: chip) : Tuning.handInterval
        if estimate.isChallenged { interval = min(interval, Tuning.checkInterval) }
        nextSampleTime = max(sample.time + interval, wasUsed ? chip.nextMeasurement : sample.time)
        return wasUsed
    }

    /// - Parameter elapsed: Seconds since the last measurement, or nil after a gap.
    private mutating func measure(_ sample: Sample, after elapsed: Double?, isNewest: Bool) -> Bool {
        isUpKnown = false
        let interval = elapsed ?? 0
        if elapsed == nil { estimate.resume() }
        let kind = estimate.add(sample, after: interval)
        guard kind != .outOfRange, let gravity else {
            forgetPending()
            return false
        }
        let reading = sample.acceleration * (1 / gravity)
        if kind == .newScale {
            start(at: reading)
        } else if elapsed == nil {
            motion.resume(at: reading)
            sampling = SamplingPolicy(pose: reading)
            forgetPending()
        } else {
            motion.add(reading, after: interval)
        }
        let shown = orientation
        isUpKnown = kind != .jolt
        if isUpKnown {
            let attitude = Attitude(up: motion.up)
            turns.add(attitude, motion: motion, after: interval)
            if isNewest { turns.decide(at: attitude, motion: motion) }
            bands.add(attitude.lean, roughness: motion.roughness, after: interval)
        } else {
            turns.forgetPending()
            bands.forgetPending()
        }
        if estimate.isAbsent { turns.forgetMean() } else { turns.addMean(of: motion, after: interval) }
        sampling.add(motion, tremor: chip.tremor(gravity: gravity), shown: orientation, after: interval)
        if orientation != shown { sampling.endAlert() }
        return true
    }

    private mutating func start(at reading: Vector) {
        let attitude = Attitude(up: reading)
        motion = MotionFilter(reading: reading)
        sampling = SamplingPolicy(pose: reading)
        turns.start(at: attitude)
        bands.start(at: attitude.lean)
    }

    private mutating func reject() -> Bool {
        isUpKnown = false
        chip.forgetValue()
        estimate.forgetOutliers()
        forgetPending()
        return false
    }

    private mutating func forgetPending() {
        turns.forgetMean()
        turns.forgetPending()
        bands.forgetPending()
    }
}
