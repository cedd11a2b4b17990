import UprightText

/// Turns one chip's readings into the axes that `HingeEstimator` takes.
package struct HingeMounting: Equatable, Sendable {
    package var matrix: MountMatrix
    /// What the chip would read in free fall, in its own axes and unit.
    package var offset: Vector

    package init(matrix: MountMatrix = .identity, offset: Vector = .zero) {
        self.matrix = matrix
        self.offset = offset
    }

    package func apply(to reading: Vector) -> Vector {
        matrix.apply(to: reading - offset)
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
