import OrientationCore

/// The values of one row.
package struct TraceRecord: Equatable, Sendable {
    /// The display's accelerometer.
    package var sample: Sample
    /// The base's accelerometer, or zero if it was not asked for.
    package var base: Vector = .zero
    package var isLidClosed: Bool = false
}

/// The columns that are read, by the names that Upright gives them.
package enum TraceColumn: String, Sendable, CustomStringConvertible {
    case t, x, y, z
    case baseX = "base_x"
    case baseY = "base_y"
    case baseZ = "base_z"
    case lidClosed = "lid_closed"

    static let required: [TraceColumn] = [.t, .x, .y, .z]
    static let display: [TraceColumn] = [.x, .y, .z]
    static let base: [TraceColumn] = [.baseX, .baseY, .baseZ]

    package var description: String { rawValue }
}
