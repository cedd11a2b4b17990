/// Keeps a handler of ``OrientationMonitor/onRotate(initial:perform:)`` running, until it is
/// cancelled or let go of.
@MainActor
public final class RotationToken {
    private let lease: Lease

    init(_ lease: Lease) {
        self.lease = lease
    }

    /// Stops the handler, which is not called again. Cancelling twice does nothing more.
    public func cancel() {
        lease.end()
    }
}
