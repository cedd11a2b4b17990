import Glibc
import UprightLinux

extension SetupPlan {
    var labwcStart: Addition {
        startAddition(to: labwcFile("autostart", empty: ""), in: .shell, [command.line + " &"]) {
            $0.prepending($1)
        }
    }

    /// Of the entries for a device the last counts, so a new one repeats the rest of that.
    func labwcMapping(of device: TouchDevice, to panel: String) -> Addition {
        let file =
            compositor?.path(after: "-c", "--config").map { ConfigurationFile(path: $0, seed: nil) }
            ?? labwcFile("rc.xml", empty: "<?xml version=\"1.0\"?>\n<labwc_config>\n</labwc_config>\n")
        let name = XMLOutline.escaped(device.name)
        func settings(in outline: XMLOutline?) -> [String: String] {
            let entries = (outline?.children ?? []).filter { $0.name == (device.isPen ? "tablet" : "touch") }
                .map(\.settings)
            guard !device.isPen else { return entries.last { $0["maptooutput"] != nil } ?? [:] }
            return entries.last { $0["devicename"]?.lowercased() == name.lowercased() }
                ?? entries.last { $0["devicename", default: ""].isEmpty } ?? [:]
        }
        let emulation = settings(in: try? XMLOutline(file.read()))["mouseemulation"]
            .map { #" mouseEmulation="\#(XMLOutline.escaped($0))""# }
        // The name is no attribute, because labwc unescapes those twice.
        let element =
            device.isPen
            ? #"<tablet mapToOutput="\#(panel)"/>"#
            : #"<touch mapToOutput="\#(panel)"\#(emulation ?? "")><deviceName>\#(name)</deviceName></touch>"#
        let lines = ["<!-- \(ConfigurationText.remark) -->", element]
        return Addition(purpose: device.mappingPurpose, file: file, lines: lines) { text throws(SetupError) in
            let outline = try XMLOutline(text)
            if settings(in: outline)["maptooutput"].map(isPanel) == true { return nil }
            try device.checkThatNameCanBeWritten()
            return outline.appending(lines)
        }
    }

    /// Does what `labwc --reconfigure` does.
    func reconfigureLabwc() -> Bool {
        compositor?.processID.map { kill($0, SIGHUP) } == 0
    }

    /// labwc reads only the first file that it finds, unless told to merge, so a new one starts as the system's.
    private func labwcFile(_ name: String, empty: String) -> ConfigurationFile {
        if let folder = compositor?.path(after: "-C", "--config-dir") {
            return ConfigurationFile(path: "\(folder)/\(name)", seed: Array(empty.utf8))
        }
        let merges = compositor?.arguments.contains { $0 == "-m" || $0 == "--merge-config" } == true
        let system = merges ? nil : systemCopy(of: "labwc/" + name)
        return ConfigurationFile(
            path: "\(configurationFolder)/labwc/\(name)", seed: system ?? Array(empty.utf8))
    }

    /// The contents of the distribution's version of a file.
    func systemCopy(of name: String) -> [UInt8]? {
        let folders = (session["XDG_CONFIG_DIRS"] ?? "/etc/xdg").split(separator: ":") + ["/etc"]
        return folders.lazy.compactMap {
            try? ConfigurationFile(path: "\($0)/\(name)", seed: nil).read().bytes
        }.first
    }
}

extension TouchDevice {
    /// A device chooses its own name, which must not be able to end a line or start another setting.
    func checkThatNameCanBeWritten(without forbidden: String = "") throws(SetupError) {
        guard
            name.unicodeScalars.allSatisfy({
                $0 >= " " && $0 != "\u{FFFD}" && !forbidden.unicodeScalars.contains($0)
            })
        else { throw SetupError("the device's name cannot be written in it") }
    }
}
