import UprightLinux

extension SetupPlan {
    var hyprlandStart: Addition {
        let standard = ["lua", "conf"].map { "\(configurationFolder)/hypr/hyprland.\($0)" }
        let path =
            compositor?.path(after: "-c", "--config") ?? session["HYPRLAND_CONFIG"]
            ?? standard.first(where: Files.exists) ?? standard[0]
        let file = ConfigurationFile(path: path, seed: nil)
        guard path.hasSuffix(".lua") else {
            return blockLanguageStart(in: file, "exec-once = \(command.line)")
        }
        let line = #"hl.on("hyprland.start", function() hl.exec_cmd("\#(command.line)") end)"#
        return startAddition(to: file, comment: "--", [line]) { text, lines throws(SetupError) in
            // In Lua nothing may follow a return.
            guard text.statements(comment: "--").last?.hasPrefix("return") != true else {
                throw SetupError("it ends in a return")
            }
            return text.appending(lines)
        }
    }
}
