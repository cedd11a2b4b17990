/// Makes a steady roll and lean of an accelerometer's samples, in which a tap on the glass or on a key does not show.
///
/// A tap is short, and rings or dies away. So an axis follows only a change that has lasted through a whole window
/// and is not on its way back, and then only as far as every sample of the window has gone.
package struct AttitudeFilter: Sendable {
    /// Whole degrees. Roll is above -180, and at most 180.
    package struct Angles: Equatable, Sendable {
        package let roll: Double
        package let lean: Double

        package init(roll: Double, lean: Double) {
            self.roll = roll
            self.lean = lean
        }
    }

    /// Seconds between samples.
    package static let interval: Double = 1.0 / 60
    /// Seconds. Longer than a tap, and short enough to follow a movement within a tenth of a second.
    private static let shortestWindow: Double = 0.045
    /// A slow chip's window has three of its measurements, up to a chip with this period in seconds.
    private static let longestPeriod: Double = 0.25
    /// Among this many gaps between changes, a chip that flickers at random has one of a single period.
    private static let gapCount: Int = 32
    /// A share of gravity, just under a degree. Noise, and the give of a hand under a tap, are less.
    private static let deadBand: Double = 0.015
    /// A share of gravity, near 2°. A chip that samples a hard tap's ringing too slowly can show a smaller change
    /// for a whole window, so from rest such a change has to last through two.
    private static let ringing: Double = 0.032
    /// Seconds without a change after which the device is at rest.
    private static let restTime: Double = 0.3

    /// Nil until a whole window has been seen.
    package private(set) var angles: Angles?

    /// Directions of up, oldest first.
    private var window: [Sample] = []
    /// The times of the chip's latest new values. The shortest gap is its period, since a quiet chip repeats itself.
    private var changeTimes: [Double] = []
    private var held: Vector?
    private var lastMoveTime: Double = -.infinity
    /// Since when the window has shown a change, without a break.
    private var changeStart: Double?

    package init() {}

    /// Takes an acceleration in the panel's axes.
    package mutating func add(_ sample: Sample) {
        let length = sample.acceleration.length
        guard length.isNormal else { return }
        let up = sample.acceleration * (1 / length)
        if up != window.last?.acceleration { changeTimes = changeTimes.suffix(Self.gapCount) + [sample.time] }
        window.append(Sample(time: sample.time, acceleration: up))
        let start = sample.time - windowLength
        while window.count > 2, window[1].time <= start { window.removeFirst() }
        guard window[0].time <= start else { return }

        var new = Vector.zero
        for axis in 0..<3 { new[axis] = follow(window.map { $0.acceleration[axis] }, from: held?[axis]) }
        guard isBelieved(new, at: sample.time) else { return }
        if held != nil { lastMoveTime = sample.time }
        held = new
        let attitude = Attitude(up: new)
        let lean = attitude.lean.rounded()
        // A level screen has no roll.
        let roll = abs(lean) == 90 ? angles?.roll ?? 0 : attitude.roll.rounded()
        // Adding zero makes a positive zero of a negative one.
        angles = Angles(roll: roll == -180 ? 180 : roll + 0, lean: lean + 0)
    }

    private var windowLength: Double {
        let gaps = zip(changeTimes.dropFirst(), changeTimes).map(-)
        guard gaps.count >= 3, gaps.suffix(3).allSatisfy({ $0 < Self.longestPeriod }) else {
            return Self.shortestWindow
        }
        return max(Self.shortestWindow, 2.1 * (gaps.min() ?? 0))
    }

    private mutating func isBelieved(_ new: Vector, at time: Double) -> Bool {
        guard let held else { return true }
        changeStart = new == held ? nil : changeStart ?? time
        guard let changeStart else { return false }
        return (new - held).length > Self.ringing || time - lastMoveTime < Self.restTime
            || time - changeStart >= windowLength
    }

    private func follow(_ values: [Double], from old: Double?) -> Double {
        guard let old, let newest = values.last else { return values.sorted()[values.count / 2] }
        let direction: Double = newest > old ? 1 : -1
        let gains = values.map { ($0 - old) * direction }
        guard let least = gains.min(), let most = gains.max(), least > Self.deadBand,
            most - abs(newest - old) < Self.deadBand
        else { return old }
        return old + least * direction
    }
}
