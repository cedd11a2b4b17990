/// The classifier's constants. Times are seconds, angles degrees, and accelerations multiples of gravity.
enum Tuning {
    // MARK: Gravity

    /// The sizes of reading that point roughly up. Outside them, the hand pushes as hard as gravity pulls.
    static let gravityBand: ClosedRange<Double> = 0.5...2
    /// The widest range of a consumer accelerometer.
    static let fullScale: Double = 16
    /// Averages the size over several strides, so that walking drops out of the estimate.
    static let gravityTimeConstant: Double = 5
    /// How long a size must last to count as gravity. No knock or fall lasts this long.
    static let gravityConfirmTime: Double = 1
    /// A far larger size must outlast a passing fault before it replaces an unconfirmed estimate.
    static let faultTimeout: Double = 5
    /// Offset and gain errors make gravity's size differ by up to this share between poses.
    static let steadySize: Double = 0.15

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
    static let squareRoll: Double = 20
    /// Leaning forward through this range, the screen goes from facing a reader to facing the floor.
    static let overheadLean: ClosedRange<Double> = 20...35
    /// The filter's lag at 170°/s. A quarter turn lands more slowly; a half turn sweeps past faster.
    static let landingMovement: Double = 0.12

    /// The least wait, so that a turn takes two readings.
    static let shortestWait: Double = 0.02
    /// The cap on the extra wait. It is longer than a stride or an arm's swing.
    static let longestWait: Double = 1
    /// Added for each g of lag beyond ``landingMovement``, so that a half turn passes before it ends.
    static let movementWait: Double = 16
    /// Added for each g of roughness beyond walking. Running reaches the longest wait.
    static let roughWait: Double = 2.5
    /// Added for each g of a recent knock beyond walking.
    static let joltWait: Double = 0.5
    /// Added at the edge of the window, which a tip of the wrist reaches only briefly.
    static let edgeWait: Double = 0.3
    /// Added just after lying flat, because a device is lifted by whichever edge is nearest.
    static let pickUpWait: Double = 0.8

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
    /// Between reads in a hand: under half a turn, so that one reading falls before it lands.
    static let handInterval: Double = 0.24
    /// Between reads on a desk: about the time it takes to pick a device up.
    static let deskInterval: Double = 0.84
    /// Time within ``tremor`` that means a desk. No hand is still for this long.
    static let deskTime: Double = 5
    /// The change that counts as movement, 1.4°: five times a noisy chip's noise, and less than a hand sways.
    static let tremor: Double = 0.025
    /// Fast reads need this roll from the shown orientation, which no reader keeps up.
    static let alertRoll: Double = 35
    /// They also need this change between two readings, 14°, which is more than sway.
    static let alertDrift: Double = 0.25
    /// The further change that footsteps explain, for each g of roughness.
    static let strideDrift: Double = 2.5
    /// How long fast reads go on: the length of an ordinary turn.
    static let alertTime: Double = 0.6
}

extension Sensitivity {
    /// `quick` does not wait for a turn to slow down as far, so a slow half turn can fool it.
    var landingMovement: Double { Tuning.landingMovement * (self == .quick ? 1.5 : 1) }

    /// The wait for a turn, given the extra seconds that the motion calls for.
    func wait(extra: Double) -> Double {
        switch self {
        case .quick: Tuning.shortestWait + min(extra / 3, Tuning.longestWait)
        case .balanced: Tuning.shortestWait + min(extra, Tuning.longestWait)
        case .steady: Tuning.handInterval + min(extra * 2, Tuning.longestWait)
        }
    }
}
