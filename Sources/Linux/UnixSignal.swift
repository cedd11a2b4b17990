import CLinux
import Glibc

/// A signal that a program handles on its event loop.
package enum UnixSignal: CaseIterable, Sendable {
    case hangUp, interrupt, terminate, childChanged, windowChanged

    package var number: Int32 {
        switch self {
        case .hangUp: SIGHUP
        case .interrupt: SIGINT
        case .terminate: SIGTERM
        case .childChanged: SIGCHLD
        case .windowChanged: SIGWINCH
        }
    }
}

extension EventLoop {
    /// Blocks the signals and handles them on the loop instead.
    ///
    /// Call this before starting any thread. Threads inherit the mask, and so do child processes.
    @discardableResult
    package func watch(signals: [UnixSignal], handler: @escaping (UnixSignal) -> Void) throws(Errno) -> Watch
    {
        var mask = sigset_t()
        sigemptyset(&mask)
        for signal in signals { sigaddset(&mask, signal.number) }
        pthread_sigmask(SIG_BLOCK, &mask, nil)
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
