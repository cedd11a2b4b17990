import OrientationCore
import UprightText

/// A value that can be written as the configuration file would have it.
protocol SettingValue {
    var settingText: String { get }
}

extension Settings {
    /// The value of each key, by "Section.Key".
    package var values: [String: String] {
        Dictionary(uniqueKeysWithValues: Key.all.map { ($0.path, $0.text(self).printable) })
    }
}

extension SettingValue where Self: RawRepresentable {
    var settingText: String { "\(rawValue)" }
}

extension Sensitivity: SettingValue {}
extension LightSmoothing: SettingValue {}
extension PanelShape: SettingValue {}
extension SensorOrientation: SettingValue {}
extension TiltSign: SettingValue {}

extension Optional: SettingValue where Wrapped: SettingValue {
    var settingText: String { self?.settingText ?? "auto" }
}

extension Bool: SettingValue {
    var settingText: String { self ? "yes" : "no" }
}

extension Double: SettingValue {
    var settingText: String { compact }
}

extension MountMatrix: SettingValue {
    var settingText: String { description }
}

extension OrientationList: SettingValue {
    var settingText: String { self == .all ? "all" : names.joined(separator: " ") }
}

extension Settings.Choice: SettingValue {
    var settingText: String {
        switch self {
        case .automatic: "auto"
        case .off: "off"
        case .named(let name): name
        }
    }
}

extension String: SettingValue {
    var settingText: String { self }
}

extension Vector: SettingValue {
    var settingText: String { [x, y, z].map(\.compact).joined(separator: ", ") }
}
