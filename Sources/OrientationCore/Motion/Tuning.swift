/// The classifier's constants. Times are seconds, angles degrees, and accelerations multiples of gravity.
enum Tuning {
    // MARK: Gravity

    /// The sizes of reading that point roughly up. Outside them, the hand pushes as hard as gravity pulls.
    static let gravityBand: ClosedRange<Double> = 0.5...2
    /// The sizes that walking explains. One outside them that stays steady is a new scale.
    static let calmBand: ClosedRange<Double> = 0.75...1.33
    /// The sizes of a mean that points up. Shaking can triple the learnt size.
    static let meanBand: ClosedRange<Double> = 0.25...1.33
    /// The widest range of a consumer accelerometer.
    static let fullScale: Double = 16
    /// Averages the size over several strides, so that walking drops out of the estimate.
    static let gravityTimeConstant: Double = 5
    /// How long a size must last to count as gravity. No knock or fall lasts this long.
    static let gravityConfirmTime: Double = 1
    /// A likely fault must last this long before it replaces an unconfirmed estimate.
    static let faultTimeout: Double = 5
    /// Offset and gain errors make gravity's size differ by up to this share between poses.
    static let steadySize: Double = 0.15
    /// The distance between two directions that are 30° apart. A sleeping chip's last digit flickers further.
    static let steadyChord: Double = 0.5
    /// No two readings of a 20-bit chip differ by a larger factor.
    static let widestRatio: Double = 1_048_576
    /// Gravity in m/s², with room for a cheap chip's errors.
    static let usualGravity: ClosedRange<Double> = 8...12

    // MARK: The chip

    /// The period of the slowest chip, 1 Hz, and a quarter for jitter.
    static let longestPeriod: Double = 1.25
    /// The same for 5 Hz, which is assumed of a chip whose values do not show its period.
    static let usualPeriod: Double = 0.25
    /// A value lasts longer than it was seen to. Reading this much later finds the next one, or a longer period.
    static let periodMargin: Double = 1.05
    /// Shortens the learnt period whenever a value was read only once, in case it is too long.
    static let periodDecay: Double = 0.95
    /// A chip whose values change by this many last digits does not repeat one by chance.
    static let varyingSteps: Double = 10
    /// A chip with a larger last digit, as one of 8 bits, changes in a steady hand and may not on a table.
    static let quietStep: Double = 0.006
    /// The times between two reads of a turn, with a quarter for jitter.
    static let keptUpIntervals: ClosedRange<Double> = (turnInterval * 0.75)...(turnInterval * 1.25)
    /// A chip that has a new value at so many of those reads in a row measures about as often as it is read.
    static let keptUpReads: Int = 4
    /// The scans a second of a chip that is as quick, with a fiftieth for the chip's clock.
    static let quickScanRate: Double = 0.98 / turnInterval
    /// How long scans are counted to find their rate. A backlog that comes all at once adds little to such a count.
    static let scanRateTime: Double = 3
    /// Just over the last digit of a 6-bit chip with a range of ±2 g.
    static let coarsestStep: Double = 0.07
    /// A last digit that flickers on all three axes stays within this many steps.
    static let flickerSteps: Double = 2

    // MARK: Filters

    /// The filters restart after this long without a sample: three periods of the slowest sensor.
    static let gap: Double = 3
    /// The low-pass time constant. At one fast reading, it halves tremor and adds little delay.
    static let smoothing: Double = 0.04
    /// Extra smoothing for each g beyond ``carriedRoughness``. Over a whole stride, only gravity is left.
    static let carriedSmoothing: Double = 3
    /// The filter snaps to its input within this distance, half a degree, so that it settles.
    static let resolution: Double = 0.01
    /// Averages roughness over several strides, so that it stays high between two.
    static let roughnessTimeConstant: Double = 4
    /// Averages the direction of up over a few strides.
    static let meanTimeConstant: Double = 2
    /// The mean snaps to a reading that has rested this long, which is more than the pause at the end of a swing.
    static let restTime: Double = 0.5
    /// How long it takes to regain a grip after a knock, or after picking the device up.
    static let recoveryTime: Double = 0.7
    /// Walking while watching the screen stays below this.
    static let walkingRoughness: Double = 0.12
    /// Beyond this the device is being swung or run with, and nobody is reading it.
    static let carriedRoughness: Double = 0.2

    // MARK: Turns

    /// Nearer to level than this lean, a sideways push moves the roll as much as a turn does.
    static let flatLean: Double = 68
    /// The same for a carried device, whose pushes are about as strong as gravity.
    static let carriedLean: Double = 45
    /// Beyond this lean the device is lying down.
    static let lyingLean: Double = 75
    /// The roll from an orientation that selects it. Neighbours are 30° apart, which is the hysteresis.
    static let window: Double = 30
    /// A device that is being read is held within this roll of square.
    static let squareRoll: Double = 15
    /// Leaning forward through this range, the screen goes from facing a reader to facing the floor.
    static let overheadLean: ClosedRange<Double> = 20...35

    // MARK: Where a turn is heading

    /// A hand that is slowing down covers about as much more as its present speed would in this time.
    static let landingTime: Double = 0.1
    /// 200°/s, in radians. A quarter turn lands more slowly; a quick half turn sweeps past faster.
    static let landingSpeed: Double = 3.5
    /// 85°/s, in radians. Sway and footsteps stay below it.
    static let swaySpeed: Double = 1.5
    /// A movement has passed its middle once it is down to this share of its peak speed.
    static let slowedShare: Double = 0.9
    /// The same for a slow movement, whose speed is noisier and whose peak is broader.
    static let clearlySlowedShare: Double = 0.7
    /// The peak speed fades over the length of a slow turn.
    static let peakTimeConstant: Double = 1
    /// How long a movement must be read before its slowing can be judged: five fast readings.
    static let watchTime: Double = 0.2

    // MARK: Waits

    /// The least wait, so that a turn takes two readings.
    static let shortestWait: Double = 0.02
    /// The least wait of ``Sensitivity/steady``: the time in which a hand takes back a slip.
    static let steadyWait: Double = 0.3
    /// The cap on the extra wait. It is longer than a stride or an arm's swing.
    static let longestWait: Double = 1
    /// Added for each radian a second beyond ``landingSpeed``, so that a half turn passes before it ends.
    static let speedWait: Double = 0.6
    /// Added while a movement is at full speed: the time that a slow half turn takes to cross the window.
    static let midwayWait: Double = 0.6
    /// Added for landing at the window's edge: about how long a tip of the wrist stays within it.
    static let askewWait: Double = 0.5
    /// Added for each g of roughness beyond walking. Running reaches the longest wait.
    static let roughWait: Double = 2.5
    /// Added for each g of a recent knock beyond walking.
    static let joltWait: Double = 0.5
    /// Added just after lying flat, because a device is lifted by whichever edge is nearest.
    static let pickUpWait: Double = 0.6
    /// The same after lying on its face, when the device must be turned over before anyone can read it.
    static let turnOverWait: Double = 2.4
    /// How long the mean must favour another edge: many strides, and longer than the mean lags a turn.
    static let meanWait: Double = 5
    /// How much time counts beyond ``carriedLean``, where hard shoves can tip even the mean of a level device.
    static let shallowWeight: Double = 1 / 3

    // MARK: Tilt

    /// The D-Bus interface's limit for `vertical`.
    static let verticalLean: Double = 20
    /// The D-Bus interface's limit for `face-up` and `face-down`.
    static let faceLean: Double = 70
    /// The hysteresis between bands: more than a hand sways.
    static let tiltMargin: Double = 3
    /// How long a new band must last: longer than a sweep through it.
    static let tiltWait: Double = 0.4
    /// Added for each g of roughness, so that footsteps do not change the tilt.
    static let tiltRoughWait: Double = 4

    // MARK: Sampling

    /// Between reads in a turn: several within the quickest turn, which takes 0.3 s.
    static let turnInterval: Double = 0.04
    /// Between reads in a hand: less than an ordinary turn of 0.6 s, so that one falls inside it.
    static let handInterval: Double = 0.4
    /// Between reads while carried: under a running step, so that the strides average out.
    static let carriedInterval: Double = 0.24
    /// Between reads while a new size of gravity is checked: several within a stride.
    static let checkInterval: Double = 0.1
    /// Between reads on a desk: about the time it takes to pick a device up.
    static let deskInterval: Double = 0.8
    /// Between reads of a coarse chip on a stand. It shows a turn's start later, and is slower to confirm its end.
    static let coarseStandInterval: Double = 0.72
    /// Before the read that confirms a turn from a stand: the least wait, and a microsecond for rounding.
    static let confirmInterval: Double = shortestWait + 1e-6
    /// Time within ``tremor`` that means a desk. No hand is still for this long.
    static let deskTime: Double = 5
    /// The change that counts as movement, 1.4°: five times a noisy chip's noise, and less than a hand sways.
    static let tremor: Double = 0.025
    /// Fast reads need this roll from the shown orientation, which is more than a reader's usual slant.
    static let alertRoll: Double = 15
    /// They also need this change between two readings, 11°, which is more than sway.
    static let alertDrift: Double = 0.2
    /// The further change that footsteps explain, for each g of roughness.
    static let strideDrift: Double = 2.5
    /// How long fast reads go on: the length of an ordinary turn.
    static let alertTime: Double = 0.6
}

extension Sensitivity {
    /// `quick` does not wait for a turn to slow down as far, so a slow half turn can fool it.
    var landingSpeed: Double { Tuning.landingSpeed * (self == .quick ? 1.5 : 1) }

    /// The wait for a turn, given the extra seconds that the motion calls for.
    func wait(extra: Double) -> Double {
        switch self {
        case .quick: Tuning.shortestWait + min(extra / 3, Tuning.longestWait)
        case .balanced: Tuning.shortestWait + min(extra, Tuning.longestWait)
        case .steady: Tuning.steadyWait + min(extra, Tuning.longestWait)
        }
    }
}
