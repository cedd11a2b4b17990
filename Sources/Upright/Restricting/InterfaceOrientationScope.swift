import OrientationCore

/// The orientations that one view supports. It lasts until it is ended or released.
@MainActor
public final class InterfaceOrientationScope {
    /// The orientations that the view supports. A change takes effect in one step.
    public var orientations: InterfaceOrientationMask {
        didSet { if isActive { onChange?(orientations) } }
    }

    /// Whether the scope counts. Set it as its view appears and disappears. It is true at first.
    public var isActive: Bool = true {
        didSet { onChange?(isActive ? orientations : nil) }
    }

    private var onChange: (@MainActor (InterfaceOrientationMask?) -> Void)?
    private let registration: Registration

    init(
        _ orientations: InterfaceOrientationMask, registration: Registration,
        onChange: @escaping @MainActor (InterfaceOrientationMask?) -> Void
    ) {
        self.orientations = orientations
        self.registration = registration
        self.onChange = onChange
    }

    /// Ends the scope for good, whatever ``isActive`` is set to. Ending twice does nothing more.
    public func end() {
        onChange = nil
        registration.end()
    }
}
