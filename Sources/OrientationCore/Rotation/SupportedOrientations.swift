/// What is left when several parties each name the orientations that they support.
package struct SupportedOrientations: Equatable, Sendable {
    /// Never empty.
    package let mask: InterfaceOrientationMask
    /// Whether the restrictions have nothing in common, so that the defaults stand in.
    package let isConflict: Bool

    /// - Parameter forbidden: What is never supported, whoever asks. Not all four.
    package init(
        restrictions: [InterfaceOrientationMask], defaults: InterfaceOrientationMask, allowsOverriding: Bool,
        forbidden: InterfaceOrientationMask = []
    ) {
        let possible = InterfaceOrientationMask.all.subtracting(forbidden)
        let defaults = defaults.isDisjoint(with: possible) ? possible : defaults.intersection(possible)
        let common = restrictions.reduce(allowsOverriding ? possible : defaults) { $0.intersection($1) }
        isConflict = common.isEmpty
        mask = restrictions.isEmpty || isConflict ? defaults : common
    }
}
