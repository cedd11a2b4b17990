import OrientationCore

/// What the kernel says of the built-in panel.
package struct Display: Equatable, Sendable {
    package var shape: PanelShape?
    /// The edge of the panel that is up when the case is upright.
    package var upright: SensorOrientation?

    package init(shape: PanelShape? = nil, upright: SensorOrientation? = nil) {
        self.shape = shape
        self.upright = upright
    }
}
