// Writes the shell completions, and fills in the manual pages' lists, from the command definitions.

import FoundationEssentials
import UprightCommandLine
import UprightService
import UprightTabletSwitch
import UprightTools

/// Each program, with the section of its manual page.
func programs() -> [(command: Command, section: Int)] {
    [
        (DaemonOptions.command, 8),
        (Uprightctl.command, 1),
        (MonitorSensor.command, 1),
        (SwitchService.command, 8),
    ]
}

func generate(in folder: String) throws {
    for (program, section) in programs() {
        let page = "\(folder)/man/\(program.name).\(section)"
        let old = try String(contentsOfFile: page, encoding: .utf8)
        try ManualPage(program: program).filling(old).write(toFile: page, atomically: true, encoding: .utf8)

        // Only systemd runs the switch.
        if program.name == SwitchService.command.name { continue }
        let scripts = [
            "bash": Bash(program: program).lines, "zsh": Zsh(program: program).lines,
            "fish": Fish(program: program).lines,
        ]
        for (shell, lines) in scripts {
            try (lines.joined(separator: "\n") + "\n")
                .write(
                    toFile: "\(folder)/completions/\(program.name).\(shell)", atomically: true,
                    encoding: .utf8)
        }
    }
}

Command(
    name: "generate-manuals", summary: "Update the completions and manual pages under DIR",
    operands: .one("DIR"), example: "generate-manuals packaging"
) { arguments throws(CommandError) in
    do {
        try generate(in: arguments.operand)
        return 0
    } catch {
        throw .failed("\(error)")
    }
}.mainAsTool()
