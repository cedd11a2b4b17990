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

    func open(_ context: SourceContext) throws(ReadFailure) -> any SampleSource {
        Source(file: try AttributeFile(path: context.sensor.device.sysPath + "/light"))
    }

    /// Reads "(left,right)". A hand can cover one, so the brighter counts.
    static func percentage(in bytes: ArraySlice<UInt8>) -> Double? {
        guard bytes.first == UInt8(ascii: "("), let comma = bytes.firstIndex(of: UInt8(ascii: ",")),
            let end = bytes[comma...].firstIndex(of: UInt8(ascii: ")")),
            let left = AttributeFile.number(in: bytes[..<comma].dropFirst()),
            let right = AttributeFile.number(in: bytes[comma..<end].dropFirst()), min(left, right) >= 0
        else { return nil }
        return min(max(left, right), 255) / 255 * 100
    }

    private struct Source: PolledSource {
        let file: AttributeFile

        func value() throws(ReadFailure) -> Vector { Vector(scalar: try file.value(percentage)) }
    }
}
