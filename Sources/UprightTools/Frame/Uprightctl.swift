import UprightCommandLine

/// The `uprightctl` program.
package enum Uprightctl {
    package static let command: Command = Command(
        name: "uprightctl",
        summary: "Show, control and repair screen rotation and the other sensors of uprightd",
        details: "'uprightctl COMMAND --help' describes a command.",
        subcommands: [
            .status, .monitor, .sensors,
            .setup, .doctor, .calibrate,
            .autorotate, .lock, .unlock, .rotate, .restrict,
            .record, .replay,
        ],
        example: "uprightctl status"
    ) { _ throws(CommandError) in
        throw .usage(UsageError("a command is missing. Did you mean 'uprightctl status'?"))
    }
}
