import UprightLinux

extension SetupPlan {
    var swayStart: Addition { blockLanguageStart(in: swayFile, .sway, "exec \(command.line)") }

    var swayFile: ConfigurationFile {
        let loaded = try? Sway(in: session).configurationPath()
        let own = configurationFolder + "/sway/config"
        var file = ConfigurationFile(path: loaded ?? own, seed: nil)
        // A file of the owner's takes the place of the distribution's, so it includes that.
        if let loaded, compositor?.path(after: "-c", "--config") == nil,
            ["/etc/", "/usr/"].contains(where: loaded.hasPrefix)
        {
            file = ConfigurationFile(path: own, seed: Array("include \(loaded)\n".utf8))
        }
        return file
    }

    /// For the languages of sway, i3 and hyprland.conf.
    func blockLanguageStart(in file: ConfigurationFile, _ language: StartupFiles.Language, _ line: String)
        -> Addition
    {
        startAddition(to: file, in: language, [line]) { text, lines throws(SetupError) in
            try text.checkThatNothingIsOpen()
            return text.appending(lines)
        }
    }
}
