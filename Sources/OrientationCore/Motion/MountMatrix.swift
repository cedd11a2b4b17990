import UprightText

/// How a chip sits behind the panel. Panel axis i is row i times the chip's reading.
package struct MountMatrix: Hashable, Sendable {
    package let x: Vector
    package let y: Vector
    package let z: Vector

    package init(x: Vector, y: Vector, z: Vector) {
        self.x = x
        self.y = y
        self.z = z
    }

    package static let identity: MountMatrix = MountMatrix(
        x: Vector(x: 1, y: 0, z: 0), y: Vector(x: 0, y: 1, z: 0), z: Vector(x: 0, y: 0, z: 1))

    package func apply(to reading: Vector) -> Vector {
        Vector(x: x.dot(reading), y: y.dot(reading), z: z.dot(reading))
    }

    /// The matrix with its third row worked out from the other two.
    ///
    /// Published third rows cannot be trusted: nothing used them for years, and most are mirrored.
    package func withDerivedThirdRow(sign: TiltSign) -> MountMatrix {
        let normal = x.cross(y)
        let size = (x.length * y.length).squareRoot() / normal.length
        // Adding zero turns -0 into 0.
        return MountMatrix(x: x, y: y, z: normal * (size * Double(sign.rawValue)) + .zero)
    }
}

/// Which way a sensor's third axis points, relative to the cross product of the first two.
package enum TiltSign: Int, Sendable {
    case positive = 1
    /// As on HID hubs, which report the pull of gravity and not the force against it.
    case negative = -1
}

extension MountMatrix: CustomStringConvertible {
    package enum Fault: Error, Equatable, CustomStringConvertible {
        case rowCount(Int)
        case columnCount(row: Int, Int)
        case notANumber(String)
        case degenerate

        package var description: String {
            switch self {
            case .rowCount(let count): "it has \(count) \(count == 1 ? "row" : "rows"), not 3"
            case .columnCount(let row, let count): "row \(row) needs 3 numbers, and has \(count)"
            case .notANumber(let text): "\(text.quoted) is not a number from -1000 to 1000"
            case .degenerate: "its first two rows are zero or parallel"
            }
        }
    }

    /// Reads the kernel's form, `x1, y1, z1; x2, y2, z2; x3, y3, z3`.
    package init(parsing text: String) throws(Fault) {
        let lines = text.trimmed.split(separator: ";")
        guard lines.count == 3 else { throw .rowCount(lines.count) }
        var rows = [Vector](repeating: .zero, count: 3)
        for (row, line) in lines.enumerated() {
            let fields = line.split { $0 == "," || $0.isWhitespace }
            guard fields.count == 3 else { throw .columnCount(row: row + 1, fields.count) }
            for (column, field) in fields.enumerated() {
                guard let number = Double(decimal: field), abs(number) <= 1000 else {
                    throw .notANumber(String(field))
                }
                rows[row][column] = number
            }
        }
        guard rows[0].cross(rows[1]).length > 1e-6 else { throw .degenerate }
        self.init(x: rows[0], y: rows[1], z: rows[2])
    }

    package var description: String {
        [x, y, z].map { "\($0.x.compact), \($0.y.compact), \($0.z.compact)" }.joined(separator: "; ")
    }
}
