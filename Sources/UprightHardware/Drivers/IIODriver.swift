import OrientationCore
import UprightLinux
import UprightModel
import UprightText

/// Devices of the kernel's Industrial I/O subsystem, read through a buffer or their raw files.
struct IIODriver: Driver {
    let name: String = "iio"
    let subsystem: String? = "iio"

    func isOfInterest(sysPath: String) -> Bool { Files.lastComponent(of: sysPath).hasPrefix("iio:device") }

    func sensors(of device: DeviceRecord) -> [Sensor] {
        let (name, label) = (device.attribute("name") ?? "unnamed", device.attribute("label"))
        let words = (device.properties["IIO_SENSOR_PROXY_TYPE"] ?? "").split(whereSeparator: \.isWhitespace)
        return IIOLayout.all(at: device.sysPath).map { layout in
            let word = layout.kind.typeWord
            let asksForPolling = words.contains("iio-poll-" + word) && !words.contains("iio-buffer-" + word)
            let (methods, reason): ([SensorReport.Method], String) =
                switch (layout.polled.isEmpty, layout.buffered.isEmpty) {
                case (_, true): ([.polling], "it has no buffer")
                case (true, _): ([.buffer], "it has no raw files")
                case _ where asksForPolling: ([.polling, .buffer], "IIO_SENSOR_PROXY_TYPE asks for polling")
                default: ([.buffer, .polling], "it has a buffer")
                }
            var sensor = Sensor(
                layout.kind, name: name, sysPath: device.sysPath, methods: methods, because: reason)
            sensor.label = label
            if Quirks(name: name, kind: layout.kind).contains(.mayLackScale),
                device.hasPlaceholderScale(for: layout)
            {
                sensor.degreesPerUnit = ReportDescriptor(above: device.sysPath)?.degreesPerCount
            }
            if layout.kind == .proximity { sensor.readThreshold(from: device) }
            if layout.polled.first?.name == "intensity_clear" { sensor.evidence.rank = .lastResort }
            return sensor
        }
    }

    func cleanUp(_ device: DeviceID) {
        IIODevice(sysPath: device.sysPath).releaseAbandonedBuffer()
        Trigger.detachAbandoned(under: device.sysPath)
        AttributeOverride.restoreAbandoned(under: device.sysPath)
    }

    func handle(_ context: HandleContext) throws(ReadFailure) -> any SensorHandle {
        let layouts = IIOLayout.all(at: context.sensor.device.sysPath)
        guard let layout = layouts.first(where: { $0.kind == context.sensor.kind }) else {
            throw ReadFailure("its channels have gone", .noDevice)
        }
        return IIOHandle(layout, context)
    }
}

extension DeviceRecord {
    /// A driver that does not know the unit gives a scale of 1.
    fileprivate func hasPlaceholderScale(for layout: IIOLayout) -> Bool {
        let names = (layout.polled + layout.buffered).flatMap { $0.attributes(for: "scale") }
        let scale = names.compactMap(attribute).first.flatMap { Double(decimal: $0) }
        return scale == 0 || scale == 1
    }
}

extension SensorKind {
    /// The ending of its words in `IIO_SENSOR_PROXY_TYPE`.
    var typeWord: String { self == .accelerometer ? "accel" : self == .light ? "als" : rawValue }
}

extension Sensor {
    fileprivate mutating func readThreshold(from device: DeviceRecord) {
        let sources = [
            ("PROXIMITY_NEAR_LEVEL", device.properties["PROXIMITY_NEAR_LEVEL"]),
            ("in_proximity_nearlevel", device.attribute("in_proximity_nearlevel")),
            ("in_proximity0_nearlevel", device.attribute("in_proximity0_nearlevel")),
        ]
        for case (let name, let text?) in sources where threshold == nil {
            guard let level = Double(decimal: text), level >= 0 else {
                problems.append("ignoring \(name) \(text.quoted): it is not a number from 0 up.")
                continue
            }
            if level > 0 { threshold = level }
        }
    }
}
