import UprightLinux
import UprightText

/// What udev looks up in hwdb for one sensor, as systemd's `60-sensor.rules` forms it.
struct HwdbKeys: Equatable {
    /// One lookup, up to the DMI part.
    private struct Head: Equatable {
        var label: String?
        var modalias: String

        func text(modalias: String) -> String {
            "sensor:" + (label.map { $0 + ":" } ?? "") + "modalias:" + modalias + ":"
        }
    }

    private let heads: [Head]
    let machine: DMIIdentity

    /// - Parameters:
    ///   - sysPath: An IIO device, or the event node of an input accelerometer.
    ///   - sysRoot: Where sysfs is.
    init(sysPath: String, sysRoot: String = "/sys") {
        machine = DMIIdentity(modalias: Self.substitute("modalias", from: [sysRoot + "/class/dmi/id"]))
        heads = Self.subsystem(of: sysPath) == "input" ? Self.inputHeads(sysPath) : Self.iioHeads(sysPath)
    }

    /// The exact keys, in udev's order. The first that any entry matches ends the search.
    ///
    /// There are none for a sensor on a bus that the rules leave out, such as SPI.
    var lookups: [String] { heads.map { $0.text(modalias: $0.modalias) + machine.modalias } }

    /// The match line for a new entry: this sensor in this model, whatever its firmware's version.
    var pattern: String? {
        guard var head = heads.first else { return nil }
        head.label = head.label.map(HwdbPattern.literal)
        // "acpi:KIOX000A:KIOX000A:" goes on with compatible IDs, which systemd's entries leave open.
        let parts = head.modalias.split(separator: ":")
        let modalias =
            parts.count > 1 && parts[0] == "acpi"
            ? HwdbPattern.literal("acpi:" + parts[1]) + "*" : HwdbPattern.literal(head.modalias)
        return head.text(modalias: modalias) + machine.pattern
    }

    private static func iioHeads(_ device: String) -> [Head] {
        guard let parent = ancestor(of: device, in: ["usb", "i2c", "platform"]) else { return [] }
        let modalias = substitute("modalias", from: [device, parent])
        let label = substitute("label", from: [device])
        var heads = label.isEmpty ? [] : [Head(label: label, modalias: modalias)]
        // Before Linux 6.0, Chromebooks had a location in place of a label.
        if ["cros-ec-accel", "cros-ec-accel-legacy"].contains(substitute("name", from: [device])),
            let label = ["base": "accel-base", "lid": "accel-display"][
                substitute("location", from: [device])],
            let platform = ancestor(of: device, in: ["platform"])
        {
            heads.append(Head(label: label, modalias: substitute("modalias", from: [device, platform])))
        }
        return heads + [Head(modalias: modalias)]
    }

    private static func inputHeads(_ device: String) -> [Head] {
        let acpi = ancestor(of: device, in: ["acpi"]).map { "acpi:" + substitute("hid", from: [device, $0]) }
        let platform = ancestor(of: device, in: ["platform"]).map {
            "platform:" + Files.lastComponent(of: $0)
        }
        return [acpi, platform].compactMap { $0.map { Head(modalias: $0) } }
    }

    /// The device that a rule's `SUBSYSTEMS==` selects.
    private static func ancestor(of device: String, in subsystems: [String]) -> String? {
        Files.ancestors(of: device).first { subsystem(of: $0).map(subsystems.contains) ?? false }
    }

    private static func subsystem(of device: String) -> String? {
        Files.linkTarget(of: device + "/subsystem").map(Files.lastComponent)
    }

    /// A rule's `$attr{name}`. udev puts "_" for most punctuation, so a key is not what sysfs shows.
    private static func substitute(_ name: String, from devices: [String]) -> String {
        let value = devices.lazy.compactMap { try? Files.attribute($0 + "/" + name) }.first ?? ""
        let scalars = Array(value.unicodeScalars)
        return scalars.indices.map { index -> String in
            switch scalars[index] {
            case "\t"..."\r": " "
            case "\\" where scalars.dropFirst(index + 1).first == "x": "\\"
            case "\u{FFFD}": "_"
            case "0"..."9", "A"..."Z", "a"..."z", "\u{80}"...: String(scalars[index])
            case let other: "#+-.:=@_/ $%?,".unicodeScalars.contains(other) ? String(other) : "_"
            }
        }.joined()
    }
}
