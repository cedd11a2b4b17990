/// What is left when several parties each name the orientations that they support.
package struct SupportedOrientations: Equatable, Sendable {
    /// Never empty.
    package let mask: InterfaceOrientationMask
    /// Whether the restrictions have nothing in common, so that the defaults stand in.
    package let isConflict: Bool

    package init(
        restrictions: [InterfaceOrientationMask], defaults: InterfaceOrientationMask, allowsOverriding: Bool
    ) {
        let defaults = defaults.isEmpty ? .all : defaults
        let common = restrictions.reduce(allowsOverriding ? .all : defaults) { $0.intersection($1) }
        isConflict = common.isEmpty
        mask = restrictions.isEmpty || isConflict ? defaults : common
    }
}
