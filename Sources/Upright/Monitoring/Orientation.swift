import OrientationCore

/// The device orientation as a read-only property: `@Orientation var orientation`.
///
/// Reading it takes part in observation tracking. The sensor is claimed while the property exists.
@MainActor
@propertyWrapper
public struct Orientation {
    /// The monitor behind the property, as `$orientation`.
    public let projectedValue: OrientationMonitor
    private let registration: Registration

    /// Follows the monitor that is ``OrientationMonitor/shared`` at this moment.
    public init() {
        projectedValue = .shared
        registration = projectedValue.listen { _ in }
    }

    /// How the device is held.
    public var wrappedValue: DeviceOrientation { projectedValue.current }
}
