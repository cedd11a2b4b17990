import UprightLinux

extension SetupPlan {
    var hyprlandStart: Addition {
        guard hyprlandLanguage == .lua else {
            return blockLanguageStart(in: hyprlandFile, .hyprland, "exec-once = \(command.line)")
        }
        let line = #"hl.on("hyprland.start", function() hl.exec_cmd("\#(command.line)") end)"#
        return startAddition(to: hyprlandFile, in: .lua, [line]) { text, lines throws(SetupError) in
            try LuaOutline(text).appending(lines)
        }
    }

    var hyprlandFile: ConfigurationFile {
        let standard = ["lua", "conf"].map { "\(configurationFolder)/hypr/hyprland.\($0)" }
        let path =
            compositor?.path(after: "-c", "--config") ?? session["HYPRLAND_CONFIG"]
            ?? standard.first(where: Files.exists) ?? standard[0]
        return ConfigurationFile(path: path, seed: nil)
    }

    var hyprlandLanguage: StartupFiles.Language { hyprlandFile.path.hasSuffix(".lua") ? .lua : .hyprland }
}
