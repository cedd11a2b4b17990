/// Runs a closure once: when it is ended, or else when it is released.
@MainActor
final class Registration {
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

    /// Lets the registrations that were just released end. Before Swift 6.2, that takes a turn of the main actor.
    static func flush() async {
        await Task {}.value
    }

    func end() {
        let action = onEnd
        onEnd = nil
        action?()
    }
}
