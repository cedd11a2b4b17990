import Glibc

/// Another program, started from an argument list and never through a shell.
package struct ChildProcess {
    /// The status by which shells report a program that was not found.
    package static let notFoundStatus: Int32 = 127
    /// The status by which shells report a program that could not be started.
    package static let notRunnableStatus: Int32 = 126

    package let id: Int32
    private let leadsGroup: Bool

    /// Starts a program from `PATH`, with no signal blocked and `SIGPIPE` and `SIGXFSZ` at their defaults.
    ///
    /// - Parameters:
    ///   - environment: Variables to set besides this process's own.
    ///   - output: Where its standard output goes, if not to ours.
    ///   - errors: Where its standard error goes, if not to ours.
    ///   - leadsGroup: Gives it a process group of its own, so that `kill` ends what it started too.
    package init(
        _ command: [String], environment: [String: String] = [:], output: FileDescriptor? = nil,
        errors: FileDescriptor? = nil, leadsGroup: Bool = false
    ) throws(Errno) {
        guard let program = command.first else { throw .invalidArgument }
        var attributes = posix_spawnattr_t()
        posix_spawnattr_init(&attributes)
        defer { posix_spawnattr_destroy(&attributes) }
        var signals = sigset_t()
        sigemptyset(&signals)
        posix_spawnattr_setsigmask(&attributes, &signals)
        sigaddset(&signals, SIGPIPE)
        sigaddset(&signals, SIGXFSZ)
        posix_spawnattr_setsigdefault(&attributes, &signals)
        let group = leadsGroup ? POSIX_SPAWN_SETPGROUP : 0
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | group))

        var actions = posix_spawn_file_actions_t()
        posix_spawn_file_actions_init(&actions)
        defer { posix_spawn_file_actions_destroy(&actions) }
        if let output { posix_spawn_file_actions_adddup2(&actions, output.rawValue, STDOUT_FILENO) }
        if let errors { posix_spawn_file_actions_adddup2(&actions, errors.rawValue, STDERR_FILENO) }

        let words = Self.words(of: command)
        let variables = Self.variables(adding: environment)
        defer { for pointer in words + variables { free(pointer) } }
        // An inherited "ignore" would make the kernel throw the exit status away.
        signal(SIGCHLD, SIG_DFL)
        var id: pid_t = 0
        let failure = posix_spawnp(&id, program, &actions, &attributes, words + [nil], variables + [nil])
        guard failure == 0 else { throw Errno(failure) }
        self.id = id
        self.leadsGroup = leadsGroup
    }

    /// Its status if it has ended, as a shell gives it: 128 and the number for a fatal signal.
    /// Once there is one, ask no more and send no signal.
    package func statusIfEnded() -> Int32? {
        var status: Int32 = 0
        guard (try? systemCall { waitpid(id, &status, WNOHANG) }) == id else { return nil }
        let fatalSignal = status & 0x7F
        return fatalSignal == 0 ? status >> 8 & 0xFF : 128 + fatalSignal
    }

    package func send(_ signal: UnixSignal) {
        Glibc.kill(id, signal.number)
    }

    package func kill() {
        Glibc.kill(leadsGroup ? -id : id, SIGKILL)
    }

    /// The end of our own command line is passed on by its bytes, which need not be UTF-8.
    private static func words(of command: [String]) -> [UnsafeMutablePointer<CChar>?] {
        let own = CommandLine.arguments.suffix(command.count)
        guard own.elementsEqual(command) else { return command.map { strdup($0) } }
        return own.indices.map { CommandLine.unsafeArgv[$0].flatMap { strdup($0) } }
    }

    private static func variables(adding added: [String: String]) -> [UnsafeMutablePointer<CChar>?] {
        var variables = added.map { strdup("\($0.key)=\($0.value)") }
        var entry = environ
        while let variable = entry.pointee {
            let name = String(cString: variable).prefix { $0 != "=" }
            if added[String(name)] == nil { variables.append(strdup(variable)) }
            entry += 1
        }
        return variables
    }
}
