import OrientationCore

/// One view's say in the app's orientations. It lasts until it is ended or released.
@MainActor
public final class InterfaceOrientationScope {
    /// The orientations that the view supports. A change takes effect in one step.
    public var orientations: InterfaceOrientationMask {
        didSet { onChange?(orientations) }
    }

    private var onChange: (@MainActor (InterfaceOrientationMask) -> Void)?
    private let registration: Registration

    init(
        _ orientations: InterfaceOrientationMask, registration: Registration,
        onChange: @escaping @MainActor (InterfaceOrientationMask) -> Void
    ) {
        self.orientations = orientations
        self.registration = registration
        self.onChange = onChange
    }

    /// Withdraws the view's say, for good. Ending twice does nothing more.
    public func end() {
        onChange = nil
        registration.end()
    }
}
