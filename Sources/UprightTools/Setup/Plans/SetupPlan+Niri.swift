extension SetupPlan {
    var niriStart: Addition {
        let line = "spawn-at-startup " + command.words.map { "\"\($0)\"" }.joined(separator: " ")
        return startAddition(to: niriFile, in: .niri, [line]) { text, lines throws(SetupError) in
            try KDLOutline(text).inserting(lines, into: [])
        }
    }

    /// niri has one setting for all touch screens, and one for all pens.
    func niriMapping(of device: TouchDevice, to panel: String) -> Addition {
        let block = ["input", device.isPen ? "tablet" : "touch"]
        let setting = "map-to-output \"\(panel)\""
        let shown = ["input {", "    \(block[1]) {", "        " + setting, "    }", "}"]
        return Addition(purpose: device.mappingPurpose, file: niriFile, lines: shown) {
            text throws(SetupError) in
            let outline = try KDLOutline(text)
            if let mapping = outline[block + ["map-to-output"]] {
                try checkMapping(of: device, to: mapping.strings.first ?? "")
                return nil
            }
            return outline.inserting(
                ["// \(ConfigurationText.remark), for \(block[1])", setting], into: block)
        }
    }

    private var niriFile: ConfigurationFile {
        let path = compositor?.path(after: "-c", "--config") ?? session["NIRI_CONFIG"]
        return ConfigurationFile(
            path: path ?? configurationFolder + "/niri/config.kdl", seed: systemCopy(of: "niri/config.kdl"))
    }
}
