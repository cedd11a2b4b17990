import OrientationCore

/// One element of ``OrientationMonitor/changes``.
public struct OrientationChange: Hashable, Sendable {
    /// How the device is now held, as in ``OrientationMonitor/current``.
    public let device: DeviceOrientation
    /// Which way up the screen's contents are now drawn.
    public let interface: InterfaceOrientation
    /// The turn that made this change. It is unknown in the first element, and if only the interface moved.
    public let rotation: RotationDirection
}
