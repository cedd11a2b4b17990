/// Runs a closure once: when it is ended, or else when it is let go of.
@MainActor
final class Lease {
    private var onEnd: (@MainActor () -> Void)?

    init(onEnd: @escaping @MainActor () -> Void) {
        self.onEnd = onEnd
    }

    #if compiler(>=6.2)
        isolated deinit {
            onEnd?()
        }
    #else
        deinit {
            if let onEnd { Task { @MainActor in onEnd() } }
        }
    #endif

    /// Lets the leases that were just let go of end. Before Swift 6.2, that takes a turn of the main actor.
    static func catchUp() async {
        await Task {}.value
    }

    func end() {
        let action = onEnd
        onEnd = nil
        action?()
    }
}
