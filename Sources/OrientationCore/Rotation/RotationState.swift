/// Decides what the screen shows, from the sensor, the lock and the restrictions.
///
/// Positions are kept relative to the panel, so that learning its shape late does not turn the picture.
package struct RotationState: Sendable {
    /// Everything that the decision depends on, besides the past.
    package struct Inputs: Equatable, Sendable {
        package var panel: PanelShape = .landscape
        /// The edge of the panel that is up when the case is upright.
        package var upright: SensorOrientation = .normal
        /// The edge at which the picture's top really lies, if the desktop has said.
        package var screen: SensorOrientation?
        package var defaults: InterfaceOrientationMask = .all
        package var allowsOverriding: Bool = true
        package var allowsUpsideDown: Bool = true
        /// Nil without a sensor or a reading.
        package var posture: Posture?
        /// Each party's restrictions, with the party that restricted last at the end.
        package var restrictions: [[InterfaceOrientationMask]] = []
        /// What the lock holds.
        package var lock: SensorOrientation?
        /// Whether that was asked for, and so overrides the defaults as a restriction does, and `allowsUpsideDown`.
        package var isLockChosen: Bool = false

        package init() {}

        package var supported: SupportedOrientations {
            SupportedOrientations(
                parties: restrictions, defaults: defaults, allowsOverriding: allowsOverriding,
                forbidden: allowsUpsideDown ? [] : mask(of: upsideDown))
        }

        private var upsideDown: SensorOrientation {
            SensorOrientation(quarterTurns: upright.quarterTurns + 2)
        }

        /// Whether `rotate` may turn the picture to this edge.
        fileprivate func allowsTurning(to edge: SensorOrientation) -> Bool {
            guard restrictions.isEmpty, allowsOverriding else {
                return supported.mask.contains(mask(of: edge))
            }
            // A chosen lock overrides this setting, which only an owner who names that edge means to do.
            return allowsUpsideDown || edge != upsideDown
        }

        /// The lock's orientation, if it was chosen and nothing overrules it.
        fileprivate var chosenLock: SensorOrientation? {
            guard let lock, isLockChosen else { return nil }
            let together = SupportedOrientations(
                parties: [[supported.common ?? .all, mask(of: lock)]], defaults: defaults,
                allowsOverriding: allowsOverriding)
            return together.isConflict ? nil : lock
        }

        private func mask(of orientation: SensorOrientation) -> InterfaceOrientationMask {
            InterfaceOrientationMask(InterfaceOrientation(orientation, panel: panel))
        }
    }

    package private(set) var inputs: Inputs = Inputs()
    /// The edge of the panel at which the picture's top lies.
    package private(set) var shown: SensorOrientation = .normal
    package private(set) var lastRotation: RotationDirection = .unknown
    /// Set when the picture left a forbidden orientation without a reading, which `undefined` would not tell.
    private var hasTurnedWithoutReading: Bool = false
    /// Whether anything has said where the picture is. Until then it is taken to be upright.
    private var isPlaced: Bool = false
    /// The edge that the desktop last showed in each shape. It decides where the panel's mounting is not known.
    private var lastOnScreen: Set<SensorOrientation> = []

    package init() {}

    package var device: DeviceOrientation { Self.device(inputs.posture, inputs.panel) }

    package var interface: InterfaceOrientation { InterfaceOrientation(shown, panel: inputs.panel) }

    /// What desktops are told, or nil for `undefined`: there is no reading and nothing else to obey.
    package var published: SensorOrientation? {
        hasNothingToFollow && !hasTurnedWithoutReading ? nil : shown
    }

    package mutating func update(_ change: (inout Inputs) -> Void) {
        let old = inputs
        change(&inputs)
        if !isPlaced, inputs.upright != old.upright { shown = inputs.upright }
        if let screen = inputs.screen, screen != old.screen {
            shown = screen
            lastOnScreen = lastOnScreen.filter { Self.distance($0, screen) == 1 }.union([screen])
        }
        isPlaced =
            isPlaced || inputs.screen != nil || inputs.posture?.orientation != nil || inputs.lock != nil
        let before = Self.device(old.posture, inputs.panel)
        if device != before { lastRotation = RotationDirection(from: before, to: device) }
        let next = inputs.chosenLock ?? choice
        hasTurnedWithoutReading = hasNothingToFollow && (hasTurnedWithoutReading || next != shown)
        shown = next
    }

    /// What a lock holds if it names no orientation.
    package var onScreen: SensorOrientation { inputs.lock == nil ? inputs.screen ?? shown : shown }

    /// The next edge that the picture may be turned to, or nil if there is none.
    package func edge(afterTurning direction: RotationDirection) -> SensorOrientation? {
        // The picture turns the opposite way to a device that would bring it about.
        let step = direction == .clockwise ? -1 : 1
        return (1...3).map { SensorOrientation(quarterTurns: onScreen.quarterTurns + $0 * step) }
            .first(where: inputs.allowsTurning)
    }

    private var hasNothingToFollow: Bool {
        inputs.posture?.orientation == nil && inputs.lock == nil && inputs.restrictions.isEmpty
            && supports(inputs.upright)
    }

    private var choice: SensorOrientation {
        let held = inputs.posture?.orientation
        // A lock that a restriction has overruled still keeps the picture from following the device.
        let preferences: [SensorOrientation?] = inputs.lock.map { [$0, shown, held] } ?? [held, shown]
        if let preferred = preferences.compactMap({ $0 }).first(where: supports) { return preferred }
        func cost(_ candidate: SensorOrientation) -> (Int, Int, Int, Int) {
            (
                Self.distance(candidate, held ?? shown), Self.distance(candidate, shown),
                Self.distance(candidate, inputs.upright), lastOnScreen.contains(candidate) ? 0 : 1
            )
        }
        return SensorOrientation.allCases.filter(supports).min { cost($0) < cost($1) } ?? shown
    }

    private func supports(_ orientation: SensorOrientation) -> Bool {
        inputs.supported.mask.allows(InterfaceOrientation(orientation, panel: inputs.panel))
    }

    private static func device(_ posture: Posture?, _ panel: PanelShape) -> DeviceOrientation {
        DeviceOrientation(posture?.orientation, tilt: posture?.lying, panel: panel)
    }

    private static func distance(_ one: SensorOrientation, _ other: SensorOrientation) -> Int {
        let turns = (one.quarterTurns - other.quarterTurns) & 3
        return min(turns, 4 - turns)
    }
}
