/// What protects the keyboard from sensors that have failed unseen. It outlives sleeps, claims and the daemon.
package struct HingeMemory: Equatable, Sendable {
    /// Whether there has been tablet mode since the sensors last showed a typing pose.
    package var hasFolded: Bool = false
    /// Whether the lid has been closed since then. That is the owner's way out of a wrong tablet mode, so the
    /// mode must not come straight back.
    package var needsTypingPose: Bool = false
    /// The reading that the lid's chip kept while the base moved through a wide angle.
    package var stuckLid: Vector?
    /// The reading that the base's chip kept while the lid did.
    package var stuckBase: Vector?

    package init() {}
}
