import OrientationCore
import UprightDBus

extension Diagnostics {
    /// The arguments of the `HingeSample` signal: both accelerometers of a convertible at one moment.
    package struct HingeSample: Equatable, Sendable {
        package static let signal: String = "HingeSample"
        static let member: Interface.Member = Interface.Member(
            signal,
            outputs: [.init("time", "d"), .init("readings", "a(ddd)"), .init("lid_closed", "b")])

        /// Seconds since boot.
        package let time: Double
        /// As the estimator gets them.
        package let lid: Vector
        package let base: Vector
        /// The same, before the offsets and matrices.
        package let lidChip: Vector
        package let baseChip: Vector
        package let isLidClosed: Bool

        /// - Parameter readings: The four vectors, in the order above.
        package init?(time: Double, readings: [Vector], isLidClosed: Bool) {
            guard readings.count == 4 else { return nil }
            self.time = time
            self.isLidClosed = isLidClosed
            lid = readings[0]
            base = readings[1]
            lidChip = readings[2]
            baseChip = readings[3]
        }

        package init?(_ arguments: [Value]) {
            guard arguments.count == 3, let time = arguments[0].asDouble, let isClosed = arguments[2].asBool
            else { return nil }
            self.init(
                time: time, readings: arguments[1].asList?.compactMap(Vector.init) ?? [],
                isLidClosed: isClosed)
        }

        package var arguments: [Value] {
            [
                .double(time), .array(of: "(ddd)", [lid, base, lidChip, baseChip].map(\.value)),
                .bool(isLidClosed),
            ]
        }
    }
}

extension Vector {
    init?(_ value: Value) {
        guard let numbers = value.asList?.compactMap(\.asDouble), numbers.count == 3 else { return nil }
        self.init(x: numbers[0], y: numbers[1], z: numbers[2])
    }

    var value: Value { .structure([.double(x), .double(y), .double(z)]) }
}
