/// The classifier's constants. Times are seconds, angles degrees, and accelerations multiples of gravity.
enum Tuning {
    // MARK: Gravity

    /// Outside this band, the hand pushes as hard as gravity pulls, and a reading does not point up.
    static let gravityBand: ClosedRange<Double> = 0.5...2
    /// The widest range of a consumer accelerometer.
    static let fullScale: Double = 16
    /// Several strides, so that walking averages out of the estimate.
    static let gravityMemory: Double = 5
    /// No knock or fall lasts this long, so a size that does is gravity.
    static let gravityProof: Double = 1
    /// A far larger size must outlast a passing fault before it replaces an unconfirmed estimate.
    static let absurdProof: Double = 5
    /// Offset and gain errors make gravity's size differ by up to this share between poses.
    static let steadySize: Double = 0.15

    // MARK: Handling

    /// Three periods of the slowest sensor. Motion before a longer gap says nothing of the present.
    static let gap: Double = 3
    /// One fast reading: it halves tremor and delays a turn by no more than the pace does.
    static let smoothing: Double = 0.04
    /// Extra smoothing for each g beyond ``carriedRoughness``. Over a whole stride, only gravity is left.
    static let carriedSmoothing: Double = 3
    /// Half a degree. A filter this near to its input has arrived.
    static let resolution: Double = 0.01
    /// Several strides, so that the lull between two does not pass for calm.
    static let roughnessMemory: Double = 4
    /// How long it takes to regain a grip after a knock, or after picking the device up.
    static let recovery: Double = 0.7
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

    /// One reading alone never turns the screen.
    static let shortestWait: Double = 0.02
    /// Longer than a stride or an arm's swing: what lasts this long is meant.
    static let longestWait: Double = 1
    /// For each g of lag beyond ``landingMovement``. It is steep, so a sweep outruns its own wait.
    static let movementWait: Double = 16
    /// For each g of roughness beyond walking. Running reaches the longest wait.
    static let roughWait: Double = 2.5
    /// For each g of a recent knock beyond walking.
    static let joltWait: Double = 0.5
    /// At the edge of the window, which a tip of the wrist reaches only briefly.
    static let edgeWait: Double = 0.3
    /// Just after lying down: a device is lifted by whichever edge is nearest.
    static let pickUpWait: Double = 0.8

    // MARK: Tilt

    /// The D-Bus interface's limit for `vertical`.
    static let verticalLean: Double = 20
    /// The D-Bus interface's limit for `face-up` and `face-down`.
    static let faceLean: Double = 70
    /// More than a hand sways.
    static let tiltMargin: Double = 3
    /// Longer than it takes to sweep through a band.
    static let tiltWait: Double = 0.4
    /// For each g of roughness, so that footsteps do not change the tilt.
    static let tiltRoughWait: Double = 4

    // MARK: Pace

    /// Several readings within the quickest turn, which takes 0.3 s.
    static let turnInterval: Double = 0.04
    /// Under half of an ordinary turn, so that one reading falls before it lands.
    static let handInterval: Double = 0.24
    /// About the time it takes to pick a device up.
    static let deskInterval: Double = 0.84
    /// No hand stays within ``tremor`` for this long.
    static let deskTime: Double = 5
    /// 1.4°: five times a noisy chip's noise, and less than a hand sways.
    static let tremor: Double = 0.025
    /// A roll from the shown orientation that a reader does not keep up.
    static let alertRoll: Double = 35
    /// A change of 14° between two readings is more than sway.
    static let alertDrift: Double = 0.25
    /// The further change that footsteps explain, for each g of roughness.
    static let strideDrift: Double = 2.5
    /// The length of an ordinary turn.
    static let alertTime: Double = 0.6
}

extension Sensitivity {
    /// `quick` does not wait for a turn to slow down as far, so a slow half turn can fool it.
    var landingMovement: Double { Tuning.landingMovement * (self == .quick ? 1.5 : 1) }

    /// The wait for a turn, given the sum of the reasons to doubt it.
    func wait(forDoubt doubt: Double) -> Double {
        switch self {
        case .quick: Tuning.shortestWait + min(doubt / 3, Tuning.longestWait)
        case .balanced: Tuning.shortestWait + min(doubt, Tuning.longestWait)
        case .steady: Tuning.handInterval + min(doubt * 2, Tuning.longestWait)
        }
    }
}
