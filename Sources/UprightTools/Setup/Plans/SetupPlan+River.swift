import UprightLinux

/// river runs one program at its start, which is mostly a shell script of `riverctl` commands.
extension SetupPlan {
    private static let shells: [Substring] = ["sh", "bash", "dash", "ksh", "zsh", "fish"]

    var riverStart: Addition {
        startAddition(to: riverFile, [command.line + " &"], place: Self.prependToScript)
    }

    func riverMapping(of device: TouchDevice, to panel: String) -> Addition {
        let pattern = Self.riverPattern(of: device)
        let quoted = "'" + pattern.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
        let lines = ["# " + ConfigurationText.remark, "riverctl input \(quoted) map-to-output \(panel)"]
        let names = [String(quoted.dropFirst(3).dropLast()), device.isPen ? "tablet-*" : "touch-*"]
        return Addition(purpose: device.mappingPurpose, file: riverFile, lines: lines) {
            text throws(SetupError) in
            if text.statements().contains(where: {
                $0.holds("map-to-output") && names.contains(where: $0.holds)
            }) {
                return nil
            }
            try device.checkThatNameCanBeWritten(without: "*\\")
            return try Self.prependToScript(text, lines)
        }
    }

    func mapRiverNow() throws(CommandError) {
        for device in devices {
            try Program.run([
                "riverctl", "input", Self.riverPattern(of: device), "map-to-output", panels[0].name,
            ])
        }
    }

    /// river calls a device TYPE-VENDOR-PRODUCT-NAME, with "_" for each byte of the name that does not print.
    private static func riverPattern(of device: TouchDevice) -> String {
        "*-"
            + String(
                decoding: device.name.utf8.map { (33...126).contains($0) ? $0 : UInt8(ascii: "_") },
                as: UTF8.self)
    }

    private var riverFile: ConfigurationFile {
        ConfigurationFile(path: configurationFolder + "/river/init", seed: nil)
    }

    private static func prependToScript(_ text: ConfigurationText, _ lines: [String]) throws(SetupError)
        -> Insertion
    {
        let first = String(decoding: text.bytes.prefix { $0 != ConfigurationText.newline }, as: UTF8.self)
        guard
            !first.hasPrefix("#!")
                || first.split(whereSeparator: "/ ".contains).contains(where: shells.contains)
        else { throw .unparsable("it is no shell script") }
        return text.prepending(lines)
    }
}
