/// What protects the keyboard from sensors that have failed unseen. It outlives sleeps, claims and the daemon.
package struct HingeMemory: Equatable, Sendable {
    /// Whether there has been tablet mode since the sensors last showed a typing pose.
    package var hasFolded: Bool = false
    /// Whether the lid has been closed since then. That is the owner's way out of a wrong tablet mode, so the
    /// mode must not come straight back.
    package var needsTypingPose: Bool = false
    /// Whether a hinge sensor last showed a tablet that was folded right back, where it may give no angle.
    package var isFoldedBack: Bool = false
    package var stillLid: StillHalf?
    package var stillBase: StillHalf?

    package init() {}
}

/// A half of the machine that may have frozen. The doubt lasts until it gives another reading.
package struct StillHalf: Equatable, Sendable {
    package let reading: Vector
    /// Whether the doubt is strong enough to end tablet mode. Otherwise it only keeps that from starting.
    package let isStuck: Bool

    package init(reading: Vector, isStuck: Bool) {
        self.reading = reading
        self.isStuck = isStuck
    }
}
