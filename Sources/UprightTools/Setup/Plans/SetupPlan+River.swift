import UprightLinux

/// river runs one program at its start, which is mostly a shell script of `riverctl` commands.
extension SetupPlan {
    private static let shells: [Substring] = ["sh", "bash", "dash", "ksh", "zsh", "fish"]

    var riverStart: Addition {
        startAddition(to: riverFile, in: .shell, [command.line + " &"], place: Self.prependToScript)
    }

    func riverMapping(of device: TouchDevice, to panel: String) -> Addition {
        let pattern = Self.riverPattern(of: device)
        let quoted = "'" + pattern.map { $0 == "'" ? #"'\''"# : String($0) }.joined() + "'"
        let lines = ["# " + ConfigurationText.remark, "riverctl input \(quoted) map-to-output \(panel)"]
        let names = [String(pattern.dropFirst(2)), device.isPen ? "tablet-*" : "touch-*"]
        return Addition(purpose: device.mappingPurpose, file: riverFile, lines: lines) {
            text throws(SetupError) in
            let commands = StartupFiles(text, at: riverFile.path, in: .shell, session: session).commands
            let mapping = commands.last { words in
                words.contains("map-to-output") && words.contains { names.contains(where: $0.holds) }
            }
            if let output = mapping?.drop(while: { $0 != "map-to-output" }).dropFirst().first {
                try checkMapping(of: device, to: output)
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
