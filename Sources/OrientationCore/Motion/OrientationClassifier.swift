/// Turns accelerometer samples into an orientation and a tilt, and says when it wants the next sample.
///
/// It does no I/O, reads no clock and allocates nothing, so a recording gives the same answers as a device.
///
/// 1. The size of gravity is learnt, and each reading is divided by it: any unit will do.
/// 2. A short low-pass filter gives the direction of up.
/// 3. An edge that is clearly uppermost becomes the candidate. A flat or diagonal device has none.
/// 4. The candidate is shown once it has lasted for a wait, which grows with each reason for doubt.
///
/// Samples may come at any rate from 1 to 200 Hz. Reading at ``nextSampleTime`` costs the least.
public struct OrientationClassifier: Sendable {
    /// The most samples a second that ``nextSampleTime`` asks for.
    package static let fastestRate: Double = 1 / Tuning.turnInterval

    /// Sizes whose squares and ratios all stay finite and above zero.
    private static let usableSizes: ClosedRange<Double> = 1e-60...1e60

    /// When the next sample is wanted, on the samples' clock. Before the first, it is minus infinity.
    public private(set) var nextSampleTime: Double = -.infinity

    private var estimate: GravityEstimate = GravityEstimate()
    private var handling: Handling = Handling(reading: .zero)
    private var judge: TurnJudge
    private var bands: TiltBands = TiltBands()
    private var pace: Pace = Pace(pose: .zero)
    private var lastTime: Double = -.infinity
    private var isUpKnown: Bool = false

    /// Creates a classifier that answers from its first sample.
    ///
    /// - Parameters:
    ///   - sensitivity: How long a turn must last before it is followed.
    ///   - orientation: What is shown already. It is kept if the device starts flat or on a diagonal.
    public init(sensitivity: Sensitivity = .balanced, orientation: SensorOrientation? = nil) {
        judge = TurnJudge(sensitivity: sensitivity, orientation: orientation)
    }

    /// The edge that is uppermost, or nil if the device has lain flat from the start.
    public var orientation: SensorOrientation? { judge.orientation }

    /// How far the screen leans, or nil before the first sample.
    public var tilt: Tilt? { bands.tilt }

    /// The size of gravity in the samples' unit, or nil before the first sample.
    public var gravity: Double? { estimate.size }

    /// Whether repeating the last sample could change neither ``orientation`` nor ``tilt``.
    ///
    /// For a sensor that reports only changes, repeat its last value at ``nextSampleTime`` until this is true.
    public var isSettled: Bool {
        !estimate.isInDoubt
            && (!isUpKnown || (handling.movement == 0 && !judge.isPending && !bands.isPending))
    }

    /// Takes the next sample. After a gap of seconds, or a step back in time, earlier motion is forgotten.
    ///
    /// - Returns: False if it was ignored as a failed read: all zeros, not finite, or over 16 times gravity.
    @discardableResult
    public mutating func add(_ sample: Sample) -> Bool {
        isUpKnown = false
        guard sample.time.isFinite else { return reject() }
        let isResuming = !(0...Tuning.gap).contains(sample.time - lastTime)
        let interval = isResuming ? 0 : sample.time - lastTime
        lastTime = sample.time
        nextSampleTime = sample.time + Tuning.handInterval
        guard Self.usableSizes.contains(sample.acceleration.length) else { return reject() }
        if isResuming { estimate.resume() }

        let verdict = estimate.add(sample, after: interval)
        guard verdict != .absurd, let gravity else {
            forgetPending()
            return false
        }
        let reading = sample.acceleration * (1 / gravity)
        if verdict == .newScale {
            start(at: reading)
        } else if isResuming {
            handling.resume(at: reading)
            pace = Pace(pose: reading)
            forgetPending()
        } else {
            handling.add(reading, after: interval)
        }
        let shown = orientation
        isUpKnown = verdict != .jolt
        if isUpKnown {
            let attitude = Attitude(up: handling.up)
            judge.add(attitude, handling: handling, after: interval)
            bands.add(attitude.lean, roughness: handling.roughness, after: interval)
        } else {
            forgetPending()
        }
        pace.add(handling, shown: orientation, after: interval)
        if orientation != shown { pace.standDown() }
        nextSampleTime = sample.time + pace.interval(isTurnPending: judge.isPending)
        return true
    }

    private mutating func start(at reading: Vector) {
        let attitude = Attitude(up: reading)
        handling = Handling(reading: reading)
        pace = Pace(pose: reading)
        judge.start(at: attitude)
        bands.start(at: attitude.lean)
    }

    private mutating func reject() -> Bool {
        estimate.forgetRival()
        forgetPending()
        return false
    }

    private mutating func forgetPending() {
        judge.forgetPending()
        bands.forgetPending()
    }
}
