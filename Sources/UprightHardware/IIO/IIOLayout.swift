import OrientationCore
import UprightLinux

/// One channel of an IIO device.
struct IIOChannel: Equatable, Sendable {
    /// As libiio names it: "accel_x".
    let name: String
    /// Whether it is read from `_input`, which needs no scale or offset.
    var isFinal: Bool = false

    var valueAttribute: String { "in_" + name + (isFinal ? "_input" : "_raw") }

    /// The attributes that could hold one of its settings, from its own to the whole device's.
    func attributes(for setting: String) -> [String] {
        ["in_\(name)_\(setting)", "in_\(name.prefix(while: \.isLetter))_\(setting)", setting]
    }
}

/// Which channels of an IIO device serve one kind of sensor, and the ways to read them.
struct IIOLayout: Equatable, Sendable {
    let device: IIODevice
    /// Empty if it has no value files.
    let polled: [IIOChannel]
    /// Empty if it has no scan elements.
    let buffered: [IIOChannel]
    /// In the order in which to try them.
    private(set) var ways: [SensorReport.Method] = []
    /// Why the first way is first.
    private(set) var reason: String = ""

    static func all(of record: DeviceRecord) -> [(kind: SensorKind, layout: IIOLayout)] {
        let files = Set(Files.names(in: record.sysPath))
        let elements = Set(Files.names(in: record.sysPath + "/scan_elements"))
        var found: [(kind: SensorKind, layout: IIOLayout)] = SensorKind.allCases.compactMap { kind in
            let polled = pollable(kind).first { $0.allSatisfy { files.contains($0.valueAttribute) } }
            let buffered = bufferable(kind).first { $0.allSatisfy { elements.contains("in_\($0.name)_en") } }
            guard polled != nil || buffered != nil else { return nil }
            return (
                kind, IIOLayout(device: IIODevice(record), polled: polled ?? [], buffered: buffered ?? [])
            )
        }
        let words = (record.properties["IIO_SENSOR_PROXY_TYPE"] ?? "").split(whereSeparator: \.isWhitespace)
        // A device has one buffer, and raw reads of many chips fail while it runs.
        let bufferUser = found.count == 1 ? found[0].kind : found.first { $0.layout.polled.isEmpty }?.kind
        for (index, (kind, _)) in found.enumerated() {
            let asksForPolling =
                words.contains("iio-poll-" + word(kind)) && !words.contains("iio-buffer-" + word(kind))
            found[index].layout.chooseWays(mayUseBuffer: kind == bufferUser, asksForPolling: asksForPolling)
        }
        return found
    }

    mutating func forcePolling() {
        guard !polled.isEmpty else { return }
        (ways, reason) = ([.polling], "the configuration forces polling")
    }

    private mutating func chooseWays(mayUseBuffer: Bool, asksForPolling: Bool) {
        (ways, reason) =
            switch (polled.isEmpty, buffered.isEmpty, mayUseBuffer) {
            case (_, true, _): ([.polling], "it has no buffer")
            case (true, _, true): ([.buffer], "it has no raw files")
            case (true, _, false): ([], "it has no raw files, and another sensor has the chip's buffer")
            case (false, _, false): ([.polling], "the chip serves several kinds of sensor")
            case _ where asksForPolling: ([.polling, .buffer], "IIO_SENSOR_PROXY_TYPE asks for polling")
            default: ([.buffer, .polling], "it has a buffer")
            }
    }

    private static let axes: [IIOChannel] = ["accel_x", "accel_y", "accel_z"].map { IIOChannel(name: $0) }
    private static let heading: IIOChannel = IIOChannel(name: "rot_from_north_magnetic_tilt_comp")

    /// The sets of channels that could serve, best first.
    private static func pollable(_ kind: SensorKind) -> [[IIOChannel]] {
        switch kind {
        case .accelerometer: return [axes]
        case .compass: return [[heading]]
        case .proximity: return ["proximity", "proximity0"].map { [IIOChannel(name: $0)] }
        case .light:
            let names = [
                "illuminance", "illuminance0", "illuminance_clear", "intensity_both", "intensity_clear",
            ]
            return [true, false].flatMap { isFinal in names.map { [IIOChannel(name: $0, isFinal: isFinal)] } }
        }
    }

    private static func bufferable(_ kind: SensorKind) -> [[IIOChannel]] {
        switch kind {
        case .accelerometer: [axes]
        case .compass: [[heading]]
        case .proximity: []
        case .light: [[IIOChannel(name: "intensity_both")]]
        }
    }

    private static func word(_ kind: SensorKind) -> String {
        kind == .accelerometer ? "accel" : kind == .light ? "als" : kind.rawValue
    }
}
