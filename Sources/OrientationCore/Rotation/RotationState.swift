/// Decides what the screen shows, from the sensor, the lock and the restrictions.
///
/// Positions are kept relative to the panel, so that learning its shape late does not turn the picture.
package struct RotationState: Sendable {
    /// Everything that the decision depends on, besides the past.
    package struct Inputs: Equatable, Sendable {
        package var panel: PanelShape = .landscape
        package var defaults: InterfaceOrientationMask = .all
        package var allowsOverriding: Bool = true
        package var allowsUpsideDown: Bool = true
        /// Nil without a sensor or a reading.
        package var posture: Posture?
        package var restrictions: [InterfaceOrientationMask] = []
        /// What the lock holds.
        package var lock: SensorOrientation?
        /// Whether that was asked for, and so overrides the defaults as a restriction does, and `allowsUpsideDown`.
        package var isLockChosen: Bool = false

        package init() {}

        package var supported: SupportedOrientations {
            SupportedOrientations(
                restrictions: restrictions, defaults: defaults, allowsOverriding: allowsOverriding,
                forbidden: allowsUpsideDown ? [] : mask(of: .bottomUp))
        }

        /// The lock's orientation, if it was chosen and nothing overrules it.
        fileprivate var chosenLock: SensorOrientation? {
            guard let lock, isLockChosen else { return nil }
            // Restrictions that conflict are not in force.
            let together = SupportedOrientations(
                restrictions: (supported.isConflict ? [] : restrictions) + [mask(of: lock)],
                defaults: defaults,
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

    package init() {}

    package var device: DeviceOrientation { Self.device(inputs.posture, inputs.panel) }

    package var interface: InterfaceOrientation { InterfaceOrientation(shown, panel: inputs.panel) }

    /// What desktops are told, or nil for `undefined`: there is no reading and nothing else to obey.
    package var published: SensorOrientation? {
        hasNothingToFollow && !hasTurnedWithoutReading ? nil : shown
    }

    package mutating func update(_ change: (inout Inputs) -> Void) {
        let oldPosture = inputs.posture
        change(&inputs)
        let before = Self.device(oldPosture, inputs.panel)
        if device != before { lastRotation = RotationDirection(from: before, to: device) }
        let next = inputs.chosenLock ?? choice
        hasTurnedWithoutReading = hasNothingToFollow && (hasTurnedWithoutReading || next != shown)
        shown = next
    }

    private var hasNothingToFollow: Bool {
        inputs.posture?.orientation == nil && inputs.lock == nil && inputs.restrictions.isEmpty
            && supports(.normal)
    }

    private var choice: SensorOrientation {
        let held = inputs.posture?.orientation
        // A lock that a restriction has overruled still keeps the picture from following the device.
        let preferences: [SensorOrientation?] = inputs.lock.map { [$0, shown, held] } ?? [held, shown]
        if let preferred = preferences.compactMap({ $0 }).first(where: supports) { return preferred }
        func cost(_ candidate: SensorOrientation) -> (Int, Int) {
            (Self.distance(candidate, held ?? shown), Self.distance(candidate, shown))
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
