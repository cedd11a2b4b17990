import OrientationCore

/// The interface orientation as a read-only property: `@ScreenOrientation var orientation`.
///
/// It stays as it is while a lock or a restriction holds the screen. Reading it takes part in
/// observation tracking. The sensor is claimed while the property exists.
@MainActor
@propertyWrapper
public struct ScreenOrientation {
    private let device: Orientation

    /// Follows the monitor that is ``OrientationMonitor/shared`` at this moment.
    public init() {
        device = Orientation()
    }

    /// The monitor behind the property, as `$orientation`.
    public var projectedValue: OrientationMonitor { device.projectedValue }

    /// Which way up the screen's contents are drawn.
    public var wrappedValue: InterfaceOrientation { projectedValue.interface }
}
