/// Keeps a handler of an ``OrientationMonitor`` running, until it is
/// cancelled or released.
@MainActor
public final class RotationToken {
    private let registration: Registration

    init(_ registration: Registration) {
        self.registration = registration
    }

    /// Stops the handler, which is not called again. Cancelling twice does nothing more.
    public func cancel() {
        registration.end()
    }
}
