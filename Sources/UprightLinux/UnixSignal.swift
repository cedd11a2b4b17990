import Glibc
import UprightCLinux

/// A signal that a program handles on its event loop.
package enum UnixSignal: CaseIterable, Sendable {
    case hangUp, interrupt, terminate, childChanged, windowChanged, quit, suspend, resume

    package var number: Int32 {
        switch self {
        case .hangUp: SIGHUP
        case .interrupt: SIGINT
        case .terminate: SIGTERM
        case .childChanged: SIGCHLD
        case .windowChanged: SIGWINCH
        case .quit: SIGQUIT
        case .suspend: SIGTSTP
        case .resume: SIGCONT
        }
    }

    /// Holds the signals back. Do this before starting any thread: threads and children inherit the mask.
    package static func block(_ signals: [UnixSignal]) {
        var mask = mask(of: signals)
        pthread_sigmask(SIG_BLOCK, &mask, nil)
    }

    /// Holds every signal back from the calling thread.
    package static func blockAll() {
        var mask = sigset_t()
        sigfillset(&mask)
        pthread_sigmask(SIG_BLOCK, &mask, nil)
    }

    /// Has the signals end the process at once with status 0, whatever it is waiting for.
    package static func exitQuietly(on signals: [UnixSignal]) {
        for each in signals { signal(each.number) { _ in _exit(0) } }
    }

    /// Whether the process ignores it, as under `nohup`. A watch would get it all the same.
    package var isIgnored: Bool { linux_is_ignored(number) != 0 }

    fileprivate static func mask(of signals: [UnixSignal]) -> sigset_t {
        var mask = sigset_t()
        sigemptyset(&mask)
        for signal in signals { sigaddset(&mask, signal.number) }
        return mask
    }
}

extension EventLoop {
    /// Blocks the signals and handles them on the loop instead.
    @discardableResult
    package func watch(signals: [UnixSignal], handler: @escaping (UnixSignal) -> Void) throws(Errno) -> Watch
    {
        UnixSignal.block(signals)
        var mask = UnixSignal.mask(of: signals)
        let file = FileDescriptor(
            owning: try systemCall { signalfd(-1, &mask, Int32(SFD_CLOEXEC | SFD_NONBLOCK)) })
        return watch(file.rawValue) { _ in
            var info = signalfd_siginfo()
            guard read(file.rawValue, &info, MemoryLayout<signalfd_siginfo>.size) > 0,
                let signal = signals.first(where: { $0.number == info.ssi_signo })
            else { return }
            handler(signal)
        }
    }
}
