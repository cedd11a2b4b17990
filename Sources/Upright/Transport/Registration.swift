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
            if let onEnd { OrientationEvents.post(onEnd) }
        }
    #endif

    func end() {
        let action = onEnd
        onEnd = nil
        action?()
    }
}

/// By identity, so that a key path can hold one.
extension Registration: Hashable {
    nonisolated static func == (one: Registration, other: Registration) -> Bool { one === other }

    nonisolated func hash(into hasher: inout Hasher) {
        hasher.combine(ObjectIdentifier(self))
    }
}
