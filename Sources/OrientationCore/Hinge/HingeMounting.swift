import UprightText

/// Turns one chip's readings into the axes and the unit that `HingeEstimator` takes.
package struct HingeMounting: Equatable, Sendable {
    /// In m/s².
    package static let gravity: Double = 9.80665
    /// As a share of gravity. The worst chips reported are off by 0.6.
    package static let largestOffset: Double = 0.8

    package var matrix: MountMatrix
    /// What the chip would read in free fall, in its own axes and unit.
    package var offset: Vector
    /// The m/s² in one of the chip's units.
    package var scale: Double

    package init(matrix: MountMatrix = .identity, offset: Vector = .zero, scale: Double = 1) {
        self.matrix = matrix
        self.offset = offset
        self.scale = scale
    }

    /// The scale of a trace that starts with these readings: 1, unless both show gravity in another unit.
    package static func scale(ofLid lid: Vector, base: Vector) -> Double {
        let sizes = [lid.length, base.length]
        let isOtherUnit = !sizes.contains(where: HingeChip.plausibleSizes.contains)
        return isOtherUnit && 0.7...1.4 ~= sizes[0] / sizes[1] ? 2 * gravity / (sizes[0] + sizes[1]) : 1
    }

    /// Zero for a reading too small to hold gravity, or the offset alone would pass for that.
    package func apply(to reading: Vector) -> Vector {
        let isDead = reading.length < offset.length * (1 / Self.largestOffset - 1)
        return isDead ? .zero : matrix.apply(to: reading - offset) * scale
    }
}

extension Vector {
    /// Reads `x, y, z`.
    package init?(parsing text: String) {
        let numbers = text.split { $0 == "," || $0.isWhitespace }.map { Double(decimal: $0) }
        guard numbers.count == 3, let x = numbers[0], let y = numbers[1], let z = numbers[2] else {
            return nil
        }
        self.init(x: x, y: y, z: z)
    }
}
