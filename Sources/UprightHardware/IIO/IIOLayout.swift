import OrientationCore
import UprightLinux
import UprightModel

/// One channel of an IIO device.
struct IIOChannel: Equatable, Sendable {
    /// As libiio names it: "accel_x".
    let name: String
    /// Whether it is read from `_input`, which needs no scale or offset.
    var isFinal: Bool = false

    var valueAttribute: String { "in_" + name + (isFinal ? "_input" : "_raw") }

    /// Whether an angle is the hinge's. Intel's hub also gives the screen's and the keyboard's.
    func isHinge(at sysPath: String) -> Bool {
        (try? Files.attribute(sysPath + "/in_\(name)_label")) == "hinge"
            || Quirks(name: (try? Files.attribute(sysPath + "/name")) ?? "", kind: .hinge).contains(
                .measuresHinge)
    }

    /// The attributes that could hold one of its settings, from its own to the whole device's.
    func attributes(for setting: String) -> [String] {
        ["in_\(name)_\(setting)", "in_\(name.prefix(while: \.isLetter))_\(setting)", setting]
    }
}

/// The channels of an IIO device that make up one kind of sensor. A test holds the udev rules equal to these.
struct IIOLayout {
    let kind: SensorKind
    let device: IIODevice
    /// Empty if it has no value files.
    let polled: [IIOChannel]
    /// Empty if it has no scan elements.
    let buffered: [IIOChannel]

    static func all(at sysPath: String) -> [IIOLayout] {
        let files = Set(Files.names(in: sysPath))
        let elements = Set(Files.names(in: sysPath + "/scan_elements"))
        return SensorKind.allCases.compactMap { kind in
            let polled = pollable(kind).first { channels in
                channels.allSatisfy {
                    files.contains($0.valueAttribute) && (kind != .hinge || $0.isHinge(at: sysPath))
                }
            }
            let buffered = bufferable(kind).first { $0.allSatisfy { elements.contains("in_\($0.name)_en") } }
            guard polled != nil || buffered != nil else { return nil }
            return IIOLayout(
                kind: kind, device: IIODevice(sysPath: sysPath), polled: polled ?? [],
                buffered: buffered ?? [])
        }
    }

    private static let axes: [IIOChannel] = ["accel_x", "accel_y", "accel_z"].map { IIOChannel(name: $0) }
    private static let heading: IIOChannel = IIOChannel(name: "rot_from_north_magnetic_tilt_comp")

    /// The sets of channels that could serve, best first.
    static func pollable(_ kind: SensorKind) -> [[IIOChannel]] {
        switch kind {
        case .accelerometer: return [axes]
        case .compass: return [[heading]]
        case .hinge: return ["angl", "angl0", "angl1", "angl2"].map { [IIOChannel(name: $0)] }
        case .proximity: return ["proximity", "proximity0"].map { [IIOChannel(name: $0)] }
        case .light:
            let names = [
                "illuminance", "illuminance0", "illuminance_clear", "intensity_both", "intensity_clear",
            ]
            return [true, false].flatMap { isFinal in names.map { [IIOChannel(name: $0, isFinal: isFinal)] } }
        }
    }

    static func bufferable(_ kind: SensorKind) -> [[IIOChannel]] {
        switch kind {
        case .accelerometer: [axes]
        case .compass: [[heading]]
        case .proximity, .hinge: []
        case .light: [[IIOChannel(name: "intensity_both")]]
        }
    }
}
