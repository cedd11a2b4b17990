/// Tells new measurements from repeats of the last, and learns how often and how finely the chip measures.
///
/// A noisy chip never gives the same value twice, so a repeat from it is an old measurement. A quiet one (coarse,
/// or reporting only changes) may have nothing else to give. So a value counts again once it has outlasted the
/// period: the one that a noisy chip has shown, or the usual one. A coarse chip that has kept up with the fast
/// reads of a turn, or has sent its scans as often, is known to be quicker than that.
///
///            ────── a new value close to the last ──────►
///     quiet                                                noisy
///            ◄── one value, or silence, lasts 1.25 s ────
struct ChipTiming: Sendable {
    private var value: Vector?
    /// When the value was first and last read.
    private var seen: (first: Double, last: Double) = (-.infinity, -.infinity)
    /// Seconds that a value has been seen to last. Zero for a chip that outruns the reads.
    private var period: Double = 0
    /// The smallest change seen on an axis, which on a coarse chip is its last digit.
    private var step: Double = .infinity
    private var isNoisy: Bool = false
    private var wasVarying: Bool = false
    private var lastInterval: Double = .infinity
    private var repeatTimeout: Double = 0
    /// Fast reads in a row that each found a new value.
    private var quickChanges: Int = 0
    /// The scans whose rate is being measured.
    private var scans: (since: Double, count: Double) = (-.infinity, 0)

    /// Whether the chip is known to measure about as often as a turn is read.
    private(set) var isQuick: Bool = false

    /// Whether the chip's last digit is so small that its value changes at rest.
    var isFine: Bool { relativeStep <= Tuning.quietStep }

    /// Whether the chip has shown a last digit that is larger than that.
    var isCoarse: Bool { !isFine && relativeStep < Tuning.coarsestStep }

    private var relativeStep: Double { value.map { step / $0.length } ?? .infinity }

    /// Before this time, a read would only repeat the value.
    var nextMeasurement: Double { seen.first + period * Tuning.periodMargin }

    /// The least change that is movement and not noise, in multiples of gravity.
    func tremor(gravity: Double) -> Double {
        let digit = step / gravity
        return max(Tuning.tremor, digit < Tuning.coarsestStep ? Tuning.flickerSteps * digit : 0)
    }

    /// After a failed read, the next value is new whatever it is.
    mutating func forgetValue() { value = nil }

    /// Returns whether the sample counts as a measurement.
    mutating func add(_ sample: Sample, isMeasured: Bool) -> Bool {
        if sample.time < seen.last { self = ChipTiming() }
        let (age, heldFor) = (sample.time - seen.first, seen.last - seen.first)
        let isRepeat = !isMeasured && sample.acceleration == value
        let isQuiet = (isRepeat ? age : max(sample.time - seen.last, heldFor)) >= Tuning.longestPeriod
        seen.last = sample.time
        if isQuiet {
            isNoisy = false
            period = 0
        }
        if isRepeat { return age >= repeatTimeout }

        let change = sample.acceleration - (value ?? .zero)
        for axis in 0..<3 where change[axis] != 0 { step = min(step, abs(change[axis])) }
        let isVarying = change.length > Tuning.varyingSteps * step
        if !isQuiet {
            if heldFor == 0 { period *= Tuning.periodDecay }
            // Between two changes of many digits, only a slow chip reads the same twice.
            if isNoisy, wasVarying, isVarying { period = max(period, heldFor) }
            isNoisy = isNoisy || change.length < Tuning.alertDrift * sample.acceleration.length
        }
        // However the reads fall, three values in a row span more than a period.
        repeatTimeout = min(max(isNoisy ? age + lastInterval : 0, Tuning.usualPeriod), Tuning.longestPeriod)
        if isMeasured {
            noteScan(at: sample.time)
        } else {
            quickChanges = heldFor == 0 && Tuning.keptUpIntervals.contains(age) ? quickChanges + 1 : 0
            isQuick = isQuick || quickChanges == Tuning.keptUpReads
        }
        value = sample.acceleration
        if isQuick, !isMeasured, !isFine { repeatTimeout = Tuning.keptUpIntervals.lowerBound }
        seen.first = sample.time
        lastInterval = age
        wasVarying = isVarying
        return true
    }

    private mutating func noteScan(at time: Double) {
        scans.count += 1
        let elapsed = time - scans.since
        guard elapsed >= Tuning.scanRateTime else { return }
        isQuick = isQuick || scans.count / elapsed >= Tuning.quickScanRate
        scans = (time, 0)
    }
}
