import UprightLinux

/// Why the daemon cannot go on, and what to do about it.
struct FatalError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

/// Runs the daemon to its end, and returns the exit status.
func runDaemon(_ options: DaemonOptions) -> Int32 {
    Process.useOneHeap()
    if options.isVerbose { Log.enableDebugging() }
    do {
        try Daemon(options: options).run()
        return 0
    } catch {
        Log.error(error.description)
        return 1
    }
}
