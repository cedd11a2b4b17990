import Glibc
import OrientationCore

/// Tells how long the device has pointed one way. Time is the caller's: a still hub sends no samples.
struct Stillness {
    /// The cosine of 8°. A hand wavers by less about its mean, and a turn soon passes that.
    private static let tolerance: Double = cos(8 * Double.pi / 180)
    /// Seconds over which readings are averaged, which evens out tremor and a noisy chip.
    private static let smoothing: Double = 0.15

    /// The averaged reading, with a length of 1. Nil before the first.
    private(set) var direction: Vector?
    /// The sum of the directions since `anchorTime`. The first alone is the tail of a turn, and off centre.
    private var anchor: Vector = .zero
    private var anchorTime: Double = 0
    private var lastTime: Double = 0

    mutating func add(_ reading: Vector, at time: Double) {
        guard let unit = reading.unit else { return }
        let weight = 1 - exp(-max(time - lastTime, 0) / Self.smoothing)
        let average = direction.flatMap { ($0 + (unit - $0) * weight).unit } ?? unit
        // The average takes a while to leave a reading for its very opposite.
        let current = average.dot(unit) < 0 ? unit : average
        direction = current
        lastTime = time
        if current.dot(anchor.unit ?? .zero) < Self.tolerance {
            anchor = .zero
            anchorTime = time
        }
        anchor = anchor + current
    }

    func duration(at time: Double) -> Double {
        direction == nil ? 0 : time - anchorTime
    }

    /// Counts from now, as if the device had just been moved.
    mutating func restart(at time: Double) {
        anchorTime = time
    }
}

extension Vector {
    /// The direction alone, or nil if there is none.
    fileprivate var unit: Vector? { length > 0 && length.isFinite ? self * (1 / length) : nil }
}
