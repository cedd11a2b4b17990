import OrientationCore

/// An output, as Hyprland lists it.
struct HyprlandMonitor: Decodable {
    var id: Int?
    var name: String
    var width: Double
    var height: Double
    var refreshRate: Double?
    var x: Double?
    var y: Double?
    var scale: Double?
    var transform: Int?
    var disabled: Bool?
    var dpmsStatus: Bool?
    var vrr: Bool?
    /// The `id` of the output that it mirrors, or "none".
    var mirrorOf: String?
    var currentFormat: String?
    var colorManagementPreset: String?
    var sdrBrightness: Double?
    var sdrSaturation: Double?

    var mode: String {
        "\(Int(exactly: width) ?? 0)x\(Int(exactly: height) ?? 0)" + (refreshRate.map { "@\($0)" } ?? "")
    }

    /// The listing has two decimals. A scale is a number of 120ths that gives whole logical pixels, and
    /// Hyprland warns on the screen of any other.
    var exactScale: Double {
        let listed = scale ?? 1
        return [-1, 0, 1].map { (listed * 120).rounded() + $0 }.first { steps in
            abs(steps / 120 - listed) < 0.0051
                && [width, height].allSatisfy { ($0 * 120).truncatingRemainder(dividingBy: steps) == 0 }
        }.map { $0 / 120 } ?? listed
    }

    var display: Display {
        let orientation = SensorOrientation(quarterTurns: transform ?? 0)
        let frame = Rect([x, y, (width / exactScale).rounded(), (height / exactScale).rounded()])
        return Display(
            name: name, isOn: disabled != true, orientation: orientation,
            frame: mirrorOf ?? "none" == "none" ? frame?.turned(orientation.quarterTurns) : nil,
            isFlipped: transform ?? 0 >= 4)
    }

    /// The colour settings that are not the defaults, by their names in a rule.
    var colourSettings: [(key: String, value: String)] {
        let settings: [(key: String, value: String?, standard: String)] = [
            ("bitdepth", currentFormat?.hasSuffix("2101010") == true ? "10" : nil, "8"),
            ("cm", colorManagementPreset, "srgb"),
            ("sdrbrightness", sdrBrightness.map { "\($0)" }, "1.0"),
            ("sdrsaturation", sdrSaturation.map { "\($0)" }, "1.0"),
        ]
        return settings.compactMap { key, value, standard in
            value.flatMap { $0 == standard ? nil : (key, $0) }
        }
    }
}
