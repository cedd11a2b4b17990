import UprightLinux

extension UnixSignal {
    /// All by which a user or a terminal asks a program to end.
    static let endings: [UnixSignal] = [.interrupt, .terminate, .hangUp, .quit]

    /// Those that are the normal end of a command that runs until Ctrl-C. Under `nohup` it outlives its terminal.
    static var stops: [UnixSignal] { [.interrupt, .terminate] + (hangUp.isIgnored ? [] : [.hangUp]) }
}
