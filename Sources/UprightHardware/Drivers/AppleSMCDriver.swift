import OrientationCore
import UprightLinux
import UprightModel

/// The light sensors of a MacBook, as a percentage of their range.
struct AppleSMCDriver: Driver {
    let name: String = "applesmc"
    let subsystem: String? = "platform"

    func isOfInterest(sysPath: String) -> Bool { Files.exists(sysPath + "/light") }

    func sensors(of device: DeviceRecord) -> [Sensor] {
        var sensor = Sensor(
            .light, name: name, sysPath: device.sysPath, methods: [.polling],
            because: "the SMC has no other way")
        sensor.lightUnit = .vendor
        return [sensor]
    }

    func handle(_ context: HandleContext) throws(ReadFailure) -> any SensorHandle {
        Handle(file: try AttributeFile(path: context.sensor.device.sysPath + "/light"))
    }

    /// Reads "(left,right)".
    static func counts(in bytes: ArraySlice<UInt8>) -> (left: Double, right: Double)? {
        guard bytes.first == UInt8(ascii: "("), let comma = bytes.firstIndex(of: UInt8(ascii: ",")),
            let end = bytes[comma...].firstIndex(of: UInt8(ascii: ")")),
            let left = AttributeFile.number(in: bytes[..<comma].dropFirst()),
            let right = AttributeFile.number(in: bytes[comma..<end].dropFirst()), min(left, right) >= 0
        else { return nil }
        return (left, right)
    }

    /// Older models have a pair of 8-bit sensors. Later ones have one of 10 bits, and give 0 for the other.
    ///
    /// Nothing says which this is until the right one shows light. So the two scales agree up to 50%, and
    /// the 10-bit one spreads the rest of its range over the upper half.
    static func percentage(of count: Double, isPair: Bool) -> Double {
        let half: Double = 255 / 2
        return min(
            100, isPair || count <= half ? count / 255 * 100 : 50 + (count - half) / (1023 - half) * 50)
    }

    private struct Handle: PolledHandle {
        /// Whether the right sensor has ever shown light. A machine has one SMC.
        private static let isPair: Locked<Bool> = Locked(false)

        let file: AttributeFile

        /// A hand can cover one of a pair, so the brighter counts.
        func value() throws(ReadFailure) -> Vector {
            let (left, right) = try file.value(counts)
            if right > 0 { Self.isPair.withLock { $0 = true } }
            return Vector(scalar: percentage(of: max(left, right), isPair: Self.isPair.withLock { $0 }))
        }
    }
}
