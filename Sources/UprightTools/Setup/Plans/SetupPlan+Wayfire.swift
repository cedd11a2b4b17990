import Glibc
import UprightLinux

extension SetupPlan {
    var wayfireStart: Addition {
        startAddition(to: wayfireFile, in: .wayfire, ["[autostart]", "upright = \(command.line)"]) {
            text, lines throws(SetupError) in
            guard try INIOutline(text).loadsAutostart else {
                throw SetupError("the plugins of its [core] lack autostart, which these lines need")
            }
            return text.appending(lines)
        }
    }

    func wayfireMapping(of device: TouchDevice, to panel: String) -> Addition {
        let section = "input-device:" + device.name
        let lines = ["# " + ConfigurationText.remark, "[\(section)]", "output = \(panel)"]
        return Addition(purpose: device.mappingPurpose, file: wayfireFile, lines: lines) {
            text throws(SetupError) in
            let output = try INIOutline(text)[section, "output"]
            if panels.contains(where: { $0.name == output }) { return nil }
            try device.checkThatNameCanBeWritten(without: "#\\")
            return text.appending(lines)
        }
    }

    /// wayfire reads its file again by itself, but maps the devices that it has only when an output comes.
    func switchPanelOffAndOn() throws(CommandError) {
        // It waits 20 ms before it reads, and gives no sign of having done so.
        sleep(1)
        do {
            try WaylandOutputs(in: session).switchOffAndOn(panels[0].name)
        } catch {
            throw CommandError(error)
        }
    }

    private var wayfireFile: ConfigurationFile {
        let newer = configurationFolder + "/wayfire/wayfire.ini"
        let standard = Files.exists(newer) ? newer : configurationFolder + "/wayfire.ini"
        return ConfigurationFile(
            path: compositor?.path(after: "-c", "--config") ?? session["WAYFIRE_CONFIG_FILE"] ?? standard)
    }
}
