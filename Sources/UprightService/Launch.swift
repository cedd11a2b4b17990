import UprightLinux
import UprightText

/// Why the daemon cannot go on, and what to do about it.
struct FatalError: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) {
        self.description = description
    }
}

/// The whole of `uprightd`.
package func runDaemon(arguments: some Sequence<String>) -> Never {
    let options: DaemonOptions
    do {
        options = try DaemonOptions(arguments)
    } catch {
        StandardStream.error.print("uprightd: \(error)\nTry 'uprightd --help'.")
        Process.exit(2)
    }
    if let answer = options.answer {
        StandardStream.output.print(answer)
        Process.exit(0)
    }
    Process.useOneHeap()
    Process.surviveBrokenPipes()
    if options.isVerbose { Log.enableDebugging() }
    do {
        try Daemon(options: options).run()
        Process.exit(0)
    } catch {
        Log.error(error.description)
        Process.exit(1)
    }
}
